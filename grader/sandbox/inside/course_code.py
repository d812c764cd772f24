"""Runs an author's code from its source, in the grader or in a student's process."""

import builtins
import io
import pickle
import sys
from collections.abc import Collection
from functools import cached_property, reduce
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

Modules = tuple[tuple[str, str], ...]
"""Each one's name and source."""
PREFIX = "course:"
"""Before the name of such a module, and of its file in a traceback."""


class CourseModules:
    """A private copy of each module. One that is `shared` is the copy that the student's code imports."""

    def __init__(self, modules: Modules, shared: Collection[str] = ()) -> None:
        self._sources = {name: source for name, source in modules if name not in shared}
        self._loaded: dict[str, ModuleType] = {}

    def named(self, module: str, name: str) -> Any:
        return reduce(getattr, name.split("."), self._module(module))

    def _module(self, name: str) -> ModuleType:
        if name not in self._sources:
            return import_module(name)
        if name not in self._loaded:
            module = self._loaded[name] = sys.modules[PREFIX + name] = ModuleType(PREFIX + name)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            exec(compile(self._sources[name], f"{PREFIX}{name}.py", "exec", dont_inherit=True), vars(module))
        return self._loaded[name]

    def _import(self, name: str, *more: Any, **keywords: Any) -> ModuleType:
        return self._module(name) if name in self._sources else __import__(name, *more, **keywords)


class SentWorld(NamedTuple):
    modules: Modules
    shared: tuple[str, ...]
    pickled: bytes
    has_objects: bool


class OwnWorld:
    """The course's own problem or game. It is made only if it is asked for."""

    def __init__(self, sent: tuple[Any, ...]) -> None:
        self._sent = SentWorld(*sent)

    @property
    def owner(self) -> Any:
        return self._unpickled[0]

    @property
    def objects(self) -> dict[Any, Any]:
        """Each state or move that is no plain value, by the value that stands for it in the grader."""
        objects: dict[Any, Any] = self._unpickled[1] if self._sent.has_objects else {}
        return objects

    @cached_property
    def _unpickled(self) -> Any:
        modules = CourseModules(self._sent.modules, self._sent.shared)

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, place: tuple[str, str]) -> Any:
                return modules.named(*place)

        return Unpickler(io.BytesIO(self._sent.pickled)).load()
