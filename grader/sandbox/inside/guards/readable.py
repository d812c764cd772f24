"""What Python must be able to read in order to run a student's code."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from ..wire import Setup

SYSTEM_FILES = (
    *("/dev/urandom", "/dev/random", "/dev/zero", "/etc/ld.so.cache", "/etc/localtime"),
    *("/usr/share/zoneinfo", "/usr/lib/locale", "/sys/devices/system/cpu"),
)
NOT_STANDARD = {"site-packages", "dist-packages", "test"}
"""What may lie in the standard library's folder and is no business of a student's."""


def readable(setup: Setup) -> list[str]:
    """Files, and folders with all that is in them."""
    runtime = os.path.dirname(os.path.dirname(__file__))
    return [*_standard_library(), *_shared_libraries(), *SYSTEM_FILES, runtime, *setup.readable]


def listable(setup: Setup) -> list[str]:
    """Folders in which an import looks for a name."""
    return [*sys.path, *setup.homes.values()]


def _standard_library() -> Iterator[str]:
    for place in sys.path:
        names = _names(place)
        if NOT_STANDARD.isdisjoint(names):
            yield place
        else:
            yield from (os.path.join(place, name) for name in names if name not in NOT_STANDARD)


def _shared_libraries() -> Iterator[str]:
    """Those that extension modules load. A folder that also holds a Python may hold its packages too."""
    folders = {os.path.join(sys.base_prefix, "lib"), *os.environ.get("LD_LIBRARY_PATH", "").split(":")}
    system = set()
    with suppress(OSError), open("/proc/self/maps") as maps:
        system = {
            os.path.dirname(line[line.index("/") :]) for line in maps if "/libc.so" in line or "/ld-" in line
        }
    for folder in filter(os.path.isabs, sorted(folders | system)):
        names = _names(folder)
        if folder in system and not any(name.startswith("python") for name in names):
            yield folder
        else:
            yield from (
                os.path.join(folder, name) for name in names if name.endswith(".so") or ".so." in name
            )


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
