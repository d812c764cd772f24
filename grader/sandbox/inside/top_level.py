"""Runs a module's top-level statements, and passes over those that fail.

A statement that ends the process, or that only the end of the process can stop, is an *overrun*. The grader
learns from the channel which it was, and tells the next process to leave it out.
"""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from types import ModuleType
from typing import Any

from .sources import Sources
from .statements import Statement
from .stops import Overslept, stop_of

Key = tuple[str, int]
"""A statement's file, and its place among that file's statements."""
Fields = dict[str, Any]
"""Those of a `Stop`."""

PATIENCE = 5
"""After so many overruns, only the statements that definitions need are run."""


class Circle(BaseException):
    """A module asked for a name from one that is still importing it. The argument is the asker's name."""


class Observer:
    """Is told what happens to the statements. This one does nothing about it."""

    def running(self, key: Key | None) -> None:
        """The statement to blame if the process ends now."""

    def passed_over(self, key: Key, statement: Statement, stop: Fields) -> None:
        """The statement did not run to its end."""

    def restarted(self) -> None:
        """The modules are about to be imported anew, so what happened to them no longer holds."""

    def hurried(self) -> AbstractContextManager[object]:
        """Surrounds a statement that no definition needs, once another has overrun."""
        return nullcontext()


class TopLevel:
    def __init__(
        self,
        sources: Sources,
        overruns: Mapping[Key, Fields],
        observer: Observer,
        left_out: Mapping[Key, Fields] | None = None,
    ) -> None:
        """`left_out` holds further statements not to run. They do not count as overruns."""
        self._left_out = {**overruns, **(left_out or {})}
        self.minds_circles = False
        """Raise `Circle`, since there is another order of imports to try."""
        self._sources, self._overruns, self._observer = sources, overruns, observer
        self._open: list[ModuleType] = []
        self._running: Key | None = None
        self._undefined: dict[str, Fields] = {}
        self._slept = 0.0

    def forget(self) -> None:
        self._observer.restarted()
        self._undefined.clear()
        self._running, self._slept = None, 0.0

    def run(self, path: str, module: ModuleType) -> None:
        file, statements = self._sources.file(path), self._sources.statements(path)
        needed = self._sources.needed_lines(path) if self._overruns else None
        if self._sources.is_notebook(path):
            vars(module)["display"] = _display
        with self._opened(module):
            for index, statement in enumerate(statements):
                key, is_needed = (file, index), needed is None or statement.line in needed
                if key in self._left_out:
                    self._pass_over(key, statement, self._left_out[key])
                elif not is_needed and len(self._overruns) >= PATIENCE:
                    self._pass_over(key, statement, {"reason": "skipped"})
                else:
                    with nullcontext() if is_needed else self._observer.hurried():
                        self._try(path, key, statement, module)

    def stop(self, error: BaseException) -> Fields:
        """Why a call raised. For a name that is undefined since a statement was passed over, why that was."""
        stop = self._placed(stop_of(error, self._sources.folder))
        if type(error) is NameError or (type(error) is AttributeError and type(error.obj) is ModuleType):
            cause = self._undefined.get(error.name or "")
            if cause and cause["reason"] in ("exception", "syntax"):
                return cause
            if module := self._undefined.get("*", {}).get("module"):  # it may as well be a slip of the pen
                return {**stop, "module": module}
        return stop

    def why_undefined(self, name: str) -> Fields | None:
        return self._undefined.get(name) or self._undefined.get("*")

    def limit_sleep(self, seconds: float) -> None:
        """Top-level statements may sleep for so long in all. Sleep uses no CPU, so no timer ends it."""
        usual: Callable[[float], None] = time.sleep

        def sleep(length: float, /) -> None:
            if self._open:
                self._slept += length
                if self._slept > seconds:
                    raise Overslept
            usual(length)

        vars(time)["sleep"] = sleep

    @contextmanager
    def _opened(self, module: ModuleType) -> Iterator[None]:
        importing = self._running
        self._open.append(module)
        try:
            yield
        finally:
            self._open.pop()
        self._announce(importing)

    def _announce(self, key: Key | None) -> None:
        if key != self._running:
            self._running = key
            self._observer.running(key)

    def _try(self, path: str, key: Key, statement: Statement, module: ModuleType) -> None:
        if statement.kind != "function":
            self._announce(key)
        try:
            self._execute(path, key[1], statement, vars(module))
        except MemoryError:
            raise
        except (Exception, SystemExit, Overslept) as error:
            if self.minds_circles and self._is_circular(error):
                raise Circle(module.__name__) from None
            self._pass_over(key, statement, self.stop(error))
        else:
            for name in statement.binds if self._undefined else ():
                if name != "*":
                    self._undefined.pop(name, None)

    def _execute(self, path: str, index: int, statement: Statement, namespace: dict[str, Any]) -> None:
        if statement.code is None:
            message, text = statement.complaint
            raise SyntaxError(message, (path, statement.line, 1, text))
        try:
            exec(statement.code, namespace)
        except NameError as error:
            # An import that only annotations mention is one that the code never uses.
            if self.why_undefined(error.name or "") and statement.binds:
                lazy = self._sources.with_lazy_annotations(path)[index].code
                if lazy and lazy != statement.code:
                    with suppress(NameError):
                        return exec(lazy, namespace)
            raise

    def _is_circular(self, error: BaseException) -> bool:
        asked: object
        if isinstance(error, ImportError):
            asked = sys.modules.get(error.name or "")
        else:
            asked = error.obj if isinstance(error, AttributeError) else None
        return any(asked is module for module in self._open[:-1])

    def _pass_over(self, key: Key, statement: Statement, stop: Fields) -> None:
        if not stop.get("line"):
            stop = self._placed({**stop, "file": key[0], "line": statement.line})
        self._undefined.update(dict.fromkeys(statement.binds, stop))
        self._observer.passed_over(key, statement, stop)

    def _placed(self, stop: Fields) -> Fields:
        path = self._sources.path(stop["file"])
        if stop["line"] and self._sources.is_notebook(path):
            return {**stop, "cell": self._sources.place(path, stop["line"])}
        return stop


def _display(*values: object, **_: object) -> None:
    """Jupyter's `display`."""
    for value in values:
        print(value)
