"""Finds the tests in a pytest file without running it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.text import read_text

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class PytestCase:
    """One test function or method, with all its parameters."""

    file: str
    source: str
    conftest: str
    name: str
    """`test_pop`, or `TestStack.test_pop`."""
    title: str
    length: int
    """In lines."""


def tests_in(path: Path) -> list[PytestCase]:
    source, beside = read_text(path), path.with_name("conftest.py")
    conftest = read_text(beside) if beside.is_file() else ""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{path}: Python cannot read it: {error}.") from error
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    found = dict(_tests(tree.body, classes, path))
    if not found:
        raise InputError(f"{path}: holds no test; name each test function `test_...`.")
    return [
        PytestCase(path.name, source, conftest, name, _title(node), len(lines_of(node)))
        for name, node in found.items()
    ]


def lines_of(node: ast.stmt) -> range:
    """Counted from 0, with its decorators."""
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    return range(first - 1, node.end_lineno or node.lineno)


def _tests(
    body: list[ast.stmt], classes: dict[str, ast.ClassDef], path: Path
) -> Iterator[tuple[str, Function]]:
    seen = set()
    for node in body:
        if isinstance(node, Function) and node.name.startswith("test") and not _is_fixture(node):
            if node.name in seen:  # Python would keep only the second, and say nothing
                raise InputError(
                    f"{path}, line {node.lineno}: a second test is called `{node.name}`; rename it."
                )
            seen.add(node.name)
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            family = _family(node, classes)
            bases = [ast.unparse(base) for each in family for base in each.bases]
            if node.name.startswith("Test") or any(base.endswith("TestCase") for base in bases):
                for each in family:
                    yield from (
                        (f"{node.name}.{name}", test) for name, test in _tests(each.body, classes, path)
                    )


def _family(node: ast.ClassDef, classes: dict[str, ast.ClassDef]) -> list[ast.ClassDef]:
    """The class after its ancestors in this file."""
    parents = [classes[name] for name in map(ast.unparse, node.bases) if name in classes]
    earlier = [parent for parent in parents if parent.lineno < node.lineno]
    return [*(each for parent in reversed(earlier) for each in _family(parent, classes)), node]


def _is_fixture(node: Function) -> bool:
    return any(ast.unparse(each).partition("(")[0].endswith("fixture") for each in node.decorator_list)


def _title(node: Function) -> str:
    words = node.name.removeprefix("test").replace("_", " ").strip() or node.name
    return (ast.get_docstring(node) or words[0].upper() + words[1:]).partition("\n")[0].rstrip(".")
