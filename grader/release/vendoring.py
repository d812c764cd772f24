"""Finds the part of Tracemark that a release needs, so that it runs with no access to this project."""

import ast
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name
from pathlib import Path

import searchlab
from grader.assignment.solutions import Files, folder_files
from grader.grading.digest import GRADER

WORKSHEETS = "grader.kinds.worksheet"
"""A late import of this is for a written assignment, and those are never released."""
WITHOUT_DATA = {GRADER, GRADER / "release"}
"""The data files there hold solutions."""


def searchlab_files() -> Files:
    files = folder_files(Path(searchlab.__file__).parent)
    return {f"searchlab/{name}": content for name, content in files.items()}


def grader_files(modules: Iterable[str]) -> Files:
    """These modules, all that they import, and the data files of their packages."""
    waiting, found = list(modules), set()
    while waiting:
        module = waiting.pop()
        if (path := _source(module)) and path not in found:
            found.add(path)
            package = module if path.name == "__init__.py" else module.rpartition(".")[0]
            waiting += [module.rpartition(".")[0], *_imports(path, package)]
    found.update(
        [path for folder in {each.parent for each in found} - WITHOUT_DATA for path in _data(folder)]
    )
    return {path.relative_to(GRADER.parent).as_posix(): path.read_bytes() for path in sorted(found)}


def _source(module: str) -> Path | None:
    top, *parts = module.split(".")
    if top != "grader":
        return None
    base = GRADER.joinpath(*parts)
    # Where letter case is ignored, the class `Key` would be found as key.py.
    named = (path for path in (base / "__init__.py", base.with_suffix(".py")) if path.is_file())
    return next((path for path in named if module.islower()), None)


def _imports(path: Path, package: str) -> Iterator[str]:
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            if node in tree.body or not module.startswith(WORKSHEETS):
                yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def _data(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "__")) or path.suffix == ".py" or (path / "__init__.py").exists():
            continue
        yield from _data(path) if path.is_dir() else [path]
