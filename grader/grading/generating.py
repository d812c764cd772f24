"""Finds the generator that a case set names, and calls it."""

import inspect
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, Any, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from grader.assignment.settings import Assignment
from grader.assignment.shipped import locate
from grader.kinds.generators import GENERATORS
from grader.kinds.world import is_authors
from grader.text import suggestion

Generator = Callable[..., Any]
MOST_CASES = 100_000
"""From one call of a generator."""
MOST_SIMPLIFIED, MOST_SIMPLER_STEPS, KEPT_OF_A_WAY = 6, 200, 8


def find_generator(name: str, folder: Path) -> Generator:
    """The generator of this name: a row of our table, or `file.py:function`. Raises ValueError."""
    file, colon, function = name.rpartition(":")
    if colon:
        if not (path := locate(folder, file)).is_file():
            raise ValueError(f"the generator's file {path} does not exist")
        known = _functions(runpy.run_path(str(path), run_name=str(path)))
    else:
        group, _, function = name.rpartition(".")
        rows = {row: place for row, place in GENERATORS.items() if row.startswith(f"{group}.")}
        if not rows:
            groups = {row.partition(".")[0] for row in GENERATORS}
            raise ValueError(
                f"no generators are called `{group or name}`; {suggestion(group or name, groups)}"
            )
        known = {each: getattr(import_module(module), each) for module, each in rows.values()}
    if function not in known:
        raise ValueError(f"unknown generator `{function}` in `{name}`; {suggestion(function, known)}")
    return known[function]


def _functions(namespace: dict[str, Any]) -> dict[str, Generator]:
    return {
        name: value
        for name, value in namespace.items()
        if getattr(value, "__module__", "") == namespace["__name__"] and callable(value) and name[0] != "_"
    }


def check_parameters(generator: Generator, parameters: dict[str, Any]) -> None:
    """Raises ValueError unless the generator takes these keys."""
    accepted = list(inspect.signature(generator).parameters.values())[1:]
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in accepted):
        return
    names = [parameter.name for parameter in accepted]
    for name in parameters.keys() - names:
        known = [*names, "name", "hidden", "tasks", "check", "count"]
        raise ValueError(f"unknown key `{name}`; {suggestion(name, known)}")
    for parameter in accepted:
        if parameter.default is parameter.empty and parameter.name not in parameters:
            raise ValueError(f"the key `{parameter.name}` is missing; add it")
    hints = (
        get_type_hints(generator, include_extras=True) if generator.__module__.startswith("grader.") else {}
    )
    for name, value in parameters.items():
        if hints.get(name) in (int, float, bool, str) or get_origin(hints.get(name)) is Annotated:
            try:
                TypeAdapter(hints[name]).validate_python(value, strict=True)
            except ValidationError as error:
                detail = error.errors()[0]
                most = detail.get("ctx", {}).get("le")
                problem = f"that is past the limit of {most:,}" if most else detail["msg"].lower()
                raise ValueError(f"`{name}` is {value!r}: {problem}") from error


def generated(generator: Generator, rng: Random, parameters: dict[str, Any]) -> list[Any]:
    return one_or_several(generator(rng, **parameters))


def one_or_several(made: Any) -> list[Any]:
    """A generator returns one case, or yields several."""
    cases = list(islice(made, MOST_CASES + 1)) if inspect.isgenerator(made) else [made]
    if len(cases) > MOST_CASES:
        raise ValueError(f"the generator yields more than the limit of {MOST_CASES:,} cases")
    return cases


def simpler_worlds(worlds: list[Any]) -> list[Any]:
    """What the worlds' own `simpler` leads to, when its first answer is taken again and again."""
    found: list[Any] = []
    for world in worlds[:MOST_SIMPLIFIED]:
        way: list[Any] = []
        for _ in range(MOST_SIMPLER_STEPS if is_authors(world) and hasattr(world, "simpler") else 0):
            if not (simpler := list(islice(world.simpler(), KEPT_OF_A_WAY))):
                break
            world, way = simpler[0], [*simpler, *way]
        found += way[:KEPT_OF_A_WAY]
    return found


@contextmanager
def importing_from(assignment: Assignment) -> Iterator[None]:
    """Lets the instructor's generators import the assignment's other files, and forgets them afterwards."""
    beside = [locate(assignment.folder, name).parent for name in [*assignment.support, *assignment.fallback]]
    folders = [str(folder) for folder in dict.fromkeys([assignment.folder, *beside])]
    path, modules, writes = sys.path[:], set(sys.modules), sys.dont_write_bytecode
    sys.path += folders
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.path[:], sys.dont_write_bytecode = path, writes
        for name in set(sys.modules) - modules:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            package = name.partition(".")[0]
            if any(file.is_relative_to(Path(each, package)) or file.parent == Path(each) for each in folders):
                del sys.modules[name]
