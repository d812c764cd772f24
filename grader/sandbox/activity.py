"""Looks at a running process from outside."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple


class Activity(NamedTuple):
    cpu_seconds: float
    asleep: bool
    """It waits by its own choice, not for the processor or the disk."""
    wakings: int = 0
    """Grows whenever it runs, however briefly."""
    resident_bytes: int = 0
    """Given only where the system cannot limit memory itself."""
    nameless_bytes: int = 0
    """In files that it has deleted and still holds open."""


def activity(pid: int) -> Activity | None:
    """What a process has been doing. None if it cannot be seen, as when it has just ended."""
    try:
        return _activity(pid)
    except (OSError, ValueError, IndexError):
        return None


if sys.platform == "linux":

    def _activity(pid: int) -> Activity:
        fields = _read(f"/proc/{pid}/stat").rpartition(b")")[2].split()
        asleep, wakings = True, 0
        for thread in os.listdir(f"/proc/{pid}/task"):
            status = _read(f"/proc/{pid}/task/{thread}/status")
            asleep &= b"\nState:\tS" in status
            wakings += sum(int(rest.split()[0]) for rest in status.split(b"ctxt_switches:")[1:])
        seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return Activity(seconds, asleep, wakings, nameless_bytes=_nameless_bytes(pid))

    def _nameless_bytes(pid: int) -> int:
        total = 0
        with suppress(OSError):
            for descriptor in os.listdir(f"/proc/{pid}/fd"):
                file = os.stat(f"/proc/{pid}/fd/{descriptor}")
                total += 0 if file.st_nlink else file.st_size
        return total

    def _read(path: str) -> bytes:
        with open(path, "rb", buffering=0) as file:
            return file.read()

elif sys.platform == "win32":

    def _activity(pid: int) -> Activity:
        from grader.sandbox.inside.guards.windows import cpu_seconds

        # Windows does not say why a process is idle. It does give every ready thread a turn within seconds.
        return Activity(cpu_seconds(pid), asleep=True)

else:

    def _activity(pid: int) -> Activity:
        command = ["/bin/ps", "-o", "time=", "-o", "state=", "-o", "rss=", "-p", str(pid)]
        time, state, kilobytes = subprocess.run(command, capture_output=True, text=True).stdout.split()
        parts = reversed(time.replace(",", ".").split(":"))
        seconds = sum(float(part) * 60**place for place, part in enumerate(parts))
        return Activity(seconds, state[0] in "SI", resident_bytes=int(kilobytes) * 1024)
