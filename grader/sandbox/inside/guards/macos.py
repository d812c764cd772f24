"""macOS: resource limits, and a profile for its own sandbox, Seatbelt, if that passes a trial here."""

import _socket
import ctypes
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module

from ..wire import Setup
from . import readable
from .posix import PosixConfinement

SYSTEM_FOLDERS = ("/usr/lib", "/System/Library", "/System/Cryptexes/OS", "/var/db/timezone", "/var/db/dyld")
RULES = r"""
(version 1)
(deny default)
; These two are allowed unless they are named. The first would show the grader's environment.
(deny process-info*)
(deny file-link)
(allow process-info* (target self))
(allow signal (target self))
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.version") (sysctl-name "kern.hostname") (sysctl-name "kern.usrstack64"))
(allow file-read-metadata)
(allow file-read* (regex #"\.dylib$"))
(allow file-read* file-write-data (literal "/dev/null"))
"""
TRIAL_MODULES = ("asyncio", "decimal", "hashlib", "random", "statistics", "unicodedata", "zlib")


class MacConfinement(PosixConfinement):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._profile = profile(setup)
        if passes_trial(lambda: _enter(self._profile), setup):
            self.layers.append("seatbelt")
            self.missing = []
        else:
            self.missing.insert(0, "The macOS sandbox profile failed its trial, and is not used.")

    def enter(self, cpu_seconds: int, parent: int) -> None:
        super().enter(cpu_seconds, parent)
        if "seatbelt" in self.layers:
            _enter(self._profile)


def profile(setup: Setup) -> str:
    """Allows the files that Landlock allows on Linux."""

    def allow(operations: str, how: str, paths: Iterable[str]) -> str:
        places = (json.dumps(os.path.realpath(path), ensure_ascii=False) for path in paths)
        return "".join(f"(allow {operations} ({how} {place}))\n" for place in places)

    return (
        RULES
        + allow("file-read*", "subpath", [*readable.readable(setup), *SYSTEM_FOLDERS])
        + allow("file-read-data", "literal", ["/", *readable.listable(setup)])
        + allow("file-read* file-write*", "subpath", [setup.folder])
    )


def _enter(text: str) -> None:
    error = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(os.fsencode(text), ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError(f"sandbox_init: {error.value!r}")


def passes_trial(enter: Callable[[], None], setup: Setup) -> bool:
    """Whether a process that has called `enter` can do ordinary work, and nothing that is forbidden."""
    decoy = os.path.join(setup.base, "decoy")
    open(decoy, "w").close()
    if not (child := os.fork()):
        code = 1
        try:
            enter()
            _work(setup)
            code = int(_escapes(decoy))
        finally:
            os._exit(code)
    return os.waitpid(child, 0)[1] == 0


def _work(setup: Setup) -> None:
    for name in (*TRIAL_MODULES, *setup.homes):
        import_module(name)
    with open(own := os.path.join(setup.folder, f".trial-{os.getpid()}"), "w+b") as file:
        file.write(os.urandom(8))
    os.unlink(own)


def _escapes(decoy: str) -> bool:
    attempts: list[Callable[[], object]] = [
        lambda: os.open(decoy, os.O_RDONLY),
        lambda: os.open(decoy, os.O_WRONLY),
        lambda: os.kill(os.getppid(), 0),
        lambda: _socket.socket().bind(("127.0.0.1", 0)),
    ]
    for attempt in attempts:
        with suppress(PermissionError):
            attempt()
            return True
    return False
