"""Watches a student's process from outside, and says why it ended.

Time is counted in looks at the process, and only those that find it asleep or using the CPU count against it.
So neither a busy machine nor a suspended grader can cost a mark.
"""

import os
import signal
from dataclasses import dataclass

from grader.errors import GraderError
from grader.sandbox.activity import Activity, activity
from grader.sandbox.inside import scratch
from grader.sandbox.inside.wire import FILE_BYTES, OUT_OF_TIME
from grader.sandbox.jobs import Stop
from grader.sandbox.launchers import Launcher

TICK = 0.1
BLOCKED_SECONDS = 2.0
"""Asleep without once waking."""
CALL_SLEEP_SECONDS = 10.0
PROCESS_SLEEP_SECONDS = 120.0
STARVED_SECONDS = 600.0
"""With no call finished, for no reason that is the student's."""

SCRATCH_FILES = 2_000
SCRATCH_BYTES = 64 * 2**20

OUTSIDE_SIGNALS = ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")


@dataclass(frozen=True)
class Backstops:
    call_seconds: float
    """CPU time that no call reaches while its own timer is armed."""
    total_seconds: float
    memory_bytes: int
    files: int
    file_bytes: int


class Supervisor:
    def __init__(self, bounds: Backstops, folder: str, channel: int) -> None:
        self._bounds = bounds
        self._folder = folder
        self._channel = channel
        self._last = Activity(0.0, asleep=False)
        self._size = 0
        self._call_began = self._call_waited = self._call_slept = self._slept = self._blocked = 0.0

    def see_out(self, launcher: Launcher, pid: int) -> Stop:
        """Waits for the end. The stop applies only if the process left its work unfinished."""
        while (code := launcher.wait(TICK)) is None:
            if stop := self.look(activity(pid)):
                launcher.kill()
                return stop
        return _stop_for(code)

    def look(self, now: Activity | None) -> Stop | None:
        size = os.fstat(self._channel).st_size
        if size != self._size:
            self._size = size
            self._call_began = (now or self._last).cpu_seconds
            self._call_waited = self._call_slept = self._blocked = 0.0
        self._call_waited += TICK
        if self._call_waited > STARVED_SECONDS + 20 * self._bounds.call_seconds:
            raise GraderError("A student's process got no time to run. Is the machine overloaded?")
        if size > FILE_BYTES:
            return Stop(reason="oversize")
        room = self._bounds.file_bytes - (max(0, now.nameless_bytes - size) if now else 0)
        if scratch.holds_more(self._folder, self._bounds.files, room):
            return Stop(reason="died", message="It wrote too many files, or too much to them.")
        return self._judge(now) if now else None

    def _judge(self, now: Activity) -> Stop | None:
        idle = now.asleep and now.cpu_seconds - self._last.cpu_seconds < TICK / 4
        self._blocked = self._blocked + TICK if idle and now == self._last else 0.0
        self._call_slept += TICK * idle
        self._slept += TICK * idle
        self._last = now
        if now.resident_bytes > self._bounds.memory_bytes:
            return Stop(reason="memory")
        allowed = min(self._call_began + self._bounds.call_seconds, self._bounds.total_seconds)
        if now.cpu_seconds > allowed:
            return Stop(reason="timeout")
        if (
            self._blocked > BLOCKED_SECONDS
            or self._call_slept > CALL_SLEEP_SECONDS
            or self._slept > PROCESS_SLEEP_SECONDS
        ):
            return Stop(reason="stalled")
        return None


def _stop_for(code: int) -> Stop:
    if code == OUT_OF_TIME and not hasattr(signal, "setitimer"):
        return Stop(reason="timeout")
    if code >= 0:
        return Stop(reason="died", message=f"The process ended with exit code {code}.")
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    if name in OUTSIDE_SIGNALS:
        raise GraderError(f"A student's process was ended from outside, by {name}.")
    if name in ("SIGPROF", "SIGXCPU"):
        return Stop(reason="timeout")
    if name == "SIGSYS":
        return Stop(reason="died", message="The process tried to end itself with a signal.")
    return Stop(reason="died", message=f"The process was ended by {name}.")
