"""Interrupts a loop that has used up its CPU time, on any system.

pytest-timeout guards the test as a whole, but on Windows it can do so only by ending the run. Time spent at a
breakpoint uses no CPU, and so does not count here.
"""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

TICK = 0.01
SIGNAL = signal.SIGABRT
"""One of the few that Windows has. It is only simulated."""


class OutOfTime(BaseException):
    pass


@contextmanager
def watchdog(seconds: float) -> Iterator[None]:
    if "pydevd" in sys.modules or threading.current_thread() is not threading.main_thread():
        yield  # an editor's debugger uses the CPU even while it waits
        return
    due, done = time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while not done.wait(TICK):
            if time.process_time() > due:
                _thread.interrupt_main(SIGNAL)

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal due
        names = list(_modules(frame))
        if "bdb" in names:
            due = time.process_time() + seconds
        elif not done.is_set() and __name__ not in names and names[:1] != ["contextlib"]:
            raise OutOfTime

    usual = signal.signal(SIGNAL, interrupt)
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
        signal.signal(SIGNAL, signal.SIG_DFL if usual is None else usual)


def _modules(frame: FrameType | None) -> Iterator[str]:
    while frame:
        yield frame.f_globals.get("__name__", "")
        frame = frame.f_back
