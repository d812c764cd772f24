"""Packs an author's own problem or game, so that the student's code gets the object and all its methods."""

import io
import pickle
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

from grader.assignment.course_code import needed_code
from grader.assignment.shipped import is_installed
from grader.plain_data import plain
from grader.sandbox.inside.course_code import Modules, OwnWorld, SentWorld

PROTOCOL = 5
MOST_BYTES = 20_000_000


@dataclass(frozen=True)
class World:
    modules: Modules
    pickled: bytes
    has_objects: bool
    """Whether some states or moves are objects, for which the grader has plain stand-ins."""

    def sent(self, shared: Collection[str] = ()) -> tuple[Any, ...]:
        """`shared` are the modules that the assignment lays beside every submission."""
        return tuple(SentWorld(self.modules, tuple(shared), self.pickled, self.has_objects))

    def opened(self) -> OwnWorld:
        return OwnWorld(self.sent())

    def real(self, stand_ins: Iterable[Any]) -> tuple[Any, ...] | None:
        """The states or moves themselves, to write after `source`. None if their reprs are not Python."""
        objects = self.opened().objects
        found = tuple(objects.get(each, each) for each in stand_ins)
        return None if " object at 0x" in repr(found) else found

    def source(self, name: str) -> list[str]:
        """Python that makes the object under this name. Empty where no such lines can be written."""
        owner = self.opened().owner
        kind = type(owner).__name__
        if len(self.modules) > 1:
            return []
        code = self.modules[0][1] if self.modules else f"from {type(owner).__module__} import {kind}"
        lines = [*re.sub(r"\n{3,}", "\n\n", code).strip().split("\n"), ""]
        settings = [f"{name}.{field} = {value!r}" for field, value in getattr(owner, "__dict__", {}).items()]
        for making in ([f"{name} = {owner!r}"], [f"{name} = object.__new__({kind})", *settings]):
            with suppress(Exception):
                namespace: dict[str, Any] = {}
                exec("\n".join([*lines, *making]), namespace)
                if repr(namespace[name].start) == repr(owner.start):
                    return [*lines, *making]
        return []


def is_authors(owner: Any) -> bool:
    return _file_of(type(owner)) is not None


def carried(owner: Any, parts: Iterable[Any]) -> tuple[World | None, Callable[[Any], Any]]:
    """The world, and the plain value that stands for each of its states and moves, which are the `parts`.

    There is no world for an object that cannot be pickled. Its parts must then be plain. Raises ValueError.
    """
    stand_ins: dict[Any, Any] = {}
    objects: dict[Any, Any] = {}
    for part in parts:
        if not _is_plain(part) and part not in stand_ins:
            stand_ins[part] = _stand_in(part, objects)
            objects[stand_ins[part]] = part
    packer = _Packer(packed := io.BytesIO())
    try:
        packer.dump((owner, objects))
    except (pickle.PicklingError, AttributeError, TypeError, RecursionError):
        return None, plain
    if packed.tell() > MOST_BYTES:
        return None, plain
    world = World(needed_code(packer.names), packed.getvalue(), bool(objects))
    return world, lambda part: part if _is_plain(part) else stand_ins[part]


def _is_plain(value: Any) -> bool:
    if type(value) in (tuple, list, frozenset):
        return all(map(_is_plain, value))
    return value is None or type(value) in (str, int, float, bool, bytes)


def _stand_in(part: Any, taken: Collection[Any]) -> Any:
    """What a report calls it."""
    with suppress(ValueError):
        return plain(part)
    name = re.sub(r"\A<.*\.(\w+) object at \w+>\Z", r"\1", repr(part))
    return f"{name} #{len(taken) + 1}" if name in taken else name


def _file_of(definition: type | FunctionType) -> Path | None:
    """The author's file that defines it. A generator's module is named after its path."""
    name = definition.__module__ or ""
    file = name if name.endswith(".py") else getattr(sys.modules.get(name), "__file__", None)
    return Path(file) if file and not is_installed(file) else None


class _Packer(pickle.Pickler):
    """Names the author's classes and functions by their file, and notes them."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, PROTOCOL)
        self.names: dict[Path, set[str]] = defaultdict(set)

    def persistent_id(self, value: Any) -> tuple[str, str] | None:
        if not isinstance(value, type | FunctionType) or (file := _file_of(value)) is None:
            return None
        if "<" in value.__qualname__:
            raise pickle.PicklingError("it is not defined at the top level")
        self.names[file].add(value.__qualname__.partition(".")[0])
        return file.stem, value.__qualname__
