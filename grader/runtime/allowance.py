"""Ends the process when a call has used up its CPU time, in a way that no `except` can catch."""

import _thread
import os
import signal
import time
from collections.abc import Sequence

from .wire import OUT_OF_TIME


class Allowance:
    """It sits first on `sys.meta_path`, to learn when a library is about to be imported."""

    def __init__(self, import_seconds: float) -> None:
        self._import_seconds = import_seconds
        self._extended = False

    def start(self, seconds: float) -> None:
        self._extended = False
        self._set(seconds)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if not self._extended:
            self._extended = True
            self._set(self._left() + self._import_seconds)

    def _set(self, seconds: float) -> None:
        signal.setitimer(signal.ITIMER_PROF, seconds or 1e-6)

    def _left(self) -> float:
        return signal.getitimer(signal.ITIMER_PROF)[0]


class WatchedAllowance(Allowance):
    """For Windows, which has no CPU timer: a thread looks at the clock."""

    def __init__(self, import_seconds: float) -> None:
        super().__init__(import_seconds)
        self._set(import_seconds)
        _thread.start_new_thread(self._watch, ())

    def _set(self, seconds: float) -> None:
        self._deadline = time.process_time() + seconds + 0.05  # the clock moves in steps of 16 ms

    def _left(self) -> float:
        return self._deadline - time.process_time()

    def _watch(self) -> None:
        while self._left() > 0:
            time.sleep(0.05)
        os._exit(OUT_OF_TIME)


def allowance(import_seconds: float) -> Allowance:
    return (Allowance if hasattr(signal, "setitimer") else WatchedAllowance)(import_seconds)
