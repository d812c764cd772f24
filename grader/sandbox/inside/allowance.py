"""Ends the process when a call has used up its CPU time, in a way that no `except` can catch."""

import _thread
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any

from .wire import OUT_OF_TIME


class Allowance:
    """A call's time stands still while it imports, for up to `import_seconds` in all."""

    def __init__(self, import_seconds: float) -> None:
        self._import_seconds = self._for_imports = import_seconds
        self._importing = False
        self._due = 0.0
        """When the call's time is up. Kept once it imports, since the timer gains a tick at each setting."""

    def start(self, seconds: float) -> None:
        self._due = 0.0
        self._for_imports = self._import_seconds
        self._set(seconds)

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """Gives a part of the call no more than so much of the time that is left."""
        left, began = self._left(), time.process_time()
        self._due = 0.0
        self._set(min(left, seconds))
        try:
            yield
        finally:
            self._due = 0.0
            self._set(left - min(seconds, time.process_time() - began))

    def excuse_imports(self) -> None:
        # Python calls this for each module that is not loaded yet. No public hook sees an import end.
        machinery: Any = sys.modules["_frozen_importlib"]
        machinery._find_and_load = partial(self._excused, machinery._find_and_load)

    def _excused(self, load: Callable[..., Any], *arguments: Any) -> Any:
        if self._importing or self._for_imports <= 0:
            return load(*arguments)
        self._importing = True
        began = time.process_time()
        left = self._due - began if self._due else self._left()
        self._set(left + self._for_imports)
        try:
            return load(*arguments)
        finally:
            ended = time.process_time()
            self._for_imports -= ended - began
            self._due = ended + left
            self._importing = False
            self._set(left)

    def _set(self, seconds: float) -> None:
        signal.setitimer(signal.ITIMER_PROF, max(seconds, 1e-6))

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


_in_force: list[Allowance] = []


def allowance(import_seconds: float) -> Allowance:
    _in_force[:] = [(Allowance if hasattr(signal, "setitimer") else WatchedAllowance)(import_seconds)]
    return _in_force[0]


def at_most(seconds: float) -> AbstractContextManager[None]:
    """For a harness whose call is long, so that an endless loop in one part need not use up all of it."""
    return _in_force[0].at_most(seconds) if _in_force else nullcontext()
