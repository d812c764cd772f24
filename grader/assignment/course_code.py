"""Takes from an author's files just the code that a checker or a world needs, so that it can travel.

Students receive that code. The generators and solutions that stand beside it stay behind.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from grader.errors import InputError
from grader.sandbox.inside.course_code import Modules
from grader.text import read_text

EVERYTHING = "*"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def needed_code(wanted: Mapping[Path, Collection[str]]) -> Modules:
    """The statements that these names of these files depend on, in them and in the files beside them."""
    names: dict[Path, set[str]] = defaultdict(set)
    sources = {}
    waiting = [(path, name) for path, each in wanted.items() for name in each]
    for path, name in waiting:  # grows as imports are found
        if name not in names[path]:
            names[path].add(name)
            sources[path.stem], imports = _slice(read_text(path), frozenset(names[path]), path)
            beside = ((path.with_name(f"{module}.py"), each) for module, each in imports)
            waiting += [pair for pair in beside if pair[0].is_file()]
    return tuple(sorted(sources.items()))


def functions_in(path: Path) -> list[str]:
    return [each.name for each in _statements(read_text(path), path) if isinstance(each, ast.FunctionDef)]


def _statements(source: str, path: Path) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}.") from error


@lru_cache(maxsize=64)
def _slice(source: str, names: frozenset[str], path: Path) -> tuple[str, list[tuple[str, str]]]:
    """The source with all other lines emptied, so that each keeps its number; and what it imports."""
    statements = [each for each in _statements(source, path) if not _is_main_guard(each)]
    needed, kept = {*names, EVERYTHING}, list[ast.stmt]()
    while more := [
        each
        for each in statements
        if each not in kept and (EVERYTHING in names or needed & set(_affected(each)))
    ]:
        kept += more
        needed.update(node.id for each in more for node in ast.walk(each) if isinstance(node, ast.Name))
    lines = {line for each in kept for line in _lines(each)}
    text = "\n".join(line * (number in lines) for number, line in enumerate(source.split("\n"), 1))
    return text, [pair for each in kept for pair in _imports(each)]


def _affected(statement: ast.AST) -> Iterator[str]:
    """The names that a top-level statement binds, or whose values it may change."""
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.ImportFrom("__future__"):
            yield EVERYTHING
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0]
        case ast.Name(name, ast.Store()):
            yield name
        case ast.Attribute(owner, ctx=ast.Store()) | ast.Subscript(owner, ctx=ast.Store()):
            yield from (node.id for node in ast.walk(owner) if isinstance(node, ast.Name))
        case ast.Expr(ast.Call(ast.Attribute(owner))):
            yield from (node.id for node in ast.walk(owner) if isinstance(node, ast.Name))
        case _:
            yield from (name for child in ast.iter_child_nodes(statement) for name in _affected(child))


def _imports(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Each module that a statement imports, with a name that it takes from it."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from ((each.name, EVERYTHING) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module or "", each.name) for each in node.names)


def _lines(statement: ast.stmt) -> range:
    decorators = statement.decorator_list if isinstance(statement, DEFINITIONS) else []
    return range(
        min([statement.lineno, *(each.lineno for each in decorators)]), (statement.end_lineno or 0) + 1
    )


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)
