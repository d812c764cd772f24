"""Notices two ways to pass a test without the work: changing the test runner, and equalling anything."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import FunctionType
from typing import Any, NoReturn

from .modules import student_sources

UNEQUAL_PAIRS: tuple[tuple[Any, Any], ...] = (
    (object(), object()),
    (-7, 12),
    (0.25, 9.5),
    ("left", "right"),
    ([1], [2, 3]),
    ((1,), (2, 3)),
    ({1: 2}, {3: 4}),
)


class Snapshot:
    """The functions and classes of some packages, as they are now."""

    def __init__(self, packages: Sequence[str]) -> None:
        prefixes = tuple(f"{package}." for package in packages)
        modules = [vars(each) for name, each in sys.modules.items() if f"{name}.".startswith(prefixes)]
        classes = {
            each
            for module in modules
            for each in module.values()
            if isinstance(each, type) and f"{each.__module__}.".startswith(prefixes)
        }
        spaces: list[Mapping[str, Any]] = [*modules, *map(vars, classes)]
        self._members = [
            (space, name, member, getattr(member, "__code__", None))
            for space in spaces
            for name, member in space.items()
            if isinstance(member, FunctionType | type | property | classmethod | staticmethod)
        ]
        self._classes = [(vars(each), set(vars(each))) for each in classes]

    def has_changed(self) -> bool:
        """Whether one has been replaced, or a class has gained a method that hides its parent's."""
        replaced = (
            space.get(name) is not member or (code and member.__code__ is not code)
            for space, name, member, code in self._members
        )
        gained = (space[name] for space, names in self._classes for name in space.keys() - names)
        return any(replaced) or any(isinstance(each, FunctionType | property) for each in gained)


def has_wildcard() -> bool:
    """Whether the student's code uses `mock.ANY`, or has a class whose objects equal two unequal values."""
    sources = student_sources()
    if "ANY" in sources.names and "mock" in sources.imported | sources.names:
        return True
    methods = (vars(kind).get("__eq__") for kind in _classes()) if "__eq__" in sources.names else ()
    return any(
        _equals_both(method, pair)
        for method in methods
        if isinstance(method, FunctionType)
        and method.__code__.co_filename.startswith(sources.folder + os.sep)
        for pair in UNEQUAL_PAIRS
    )


def _classes() -> Iterator[type]:
    found: list[type] = [object]
    for kind in found:  # grows as subclasses are found
        children: list[type] = type.__subclasses__(kind)
        found += [each for each in children if each.__base__ is kind]
        yield kind


class _Untouchable:
    def __getattribute__(self, name: str) -> NoReturn:
        raise LookupError(name)


def _equals_both(equals: FunctionType, pair: tuple[Any, Any]) -> bool:
    """Whether an `__eq__` accepts both values without a look at its own object, as no honest one does."""
    with suppress(Exception):
        return all(equals(_Untouchable(), value) is True for value in pair)
    return False
