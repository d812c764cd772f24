"""Compiles a file as separate top-level statements, so that one can fail and the others still run."""

import __future__

import ast
import re
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from .cells import cells_of

LAZY_ANNOTATIONS: int = __future__.annotations.compiler_flag
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Unparsable(ast.Pass):
    """Stands for a notebook's cell that does not parse."""

    error: SyntaxError
    names: list[str]


class Statement(NamedTuple):
    line: int
    kind: str
    """`import`, `function`, `cell` for one that does not parse, or `other`."""
    binds: tuple[str, ...]
    """The names that it would define. `*` is any."""
    code: CodeType | None
    complaint: tuple[str, str] = ("", "")
    """If there is no code, what Python says is wrong, and the text of the line."""


def parsed(source: bytes, path: str) -> ast.Module:
    """The syntax tree of a script, or of a notebook's cells."""
    if b"\0" in source:
        line = source.count(b"\n", 0, source.index(0)) + 1
        raise SyntaxError("the file holds a null byte", (path, line, 1, ""))
    if cells := cells_of(source):
        return ast.Module([node for heading, cell in cells for node in _cell(cell, heading)], [])
    return ast.parse(source, path)


def _cell(source: bytes, heading: int) -> list[ast.stmt]:
    try:
        compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        return ast.increment_lineno(ast.parse(source), heading).body
    except SyntaxError as error:
        node = Unparsable(lineno=heading + (error.lineno or 1), col_offset=0)
        node.error = error
        node.names = re.findall(r"(?m)^(?:def|class) +(\w+)", source.decode(errors="replace"))
        return [node]


def separate(tree: ast.Module) -> Iterator[ast.stmt]:
    """The top-level statements, with `import a, b` as two."""
    for node in tree.body:
        if isinstance(node, IMPORTS) and len(node.names) > 1:
            yield from (type(node)(**{**vars(node), "names": [alias]}) for alias in node.names)
        else:
            yield node


def compiled(tree: ast.Module, path: str, is_notebook: bool, flags: int = 0) -> list[Statement]:
    statements: list[Statement] = []
    for node in separate(tree):
        if statements and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue  # alone, it would be taken for the docstring
        try:
            if isinstance(node, Unparsable):
                raise node.error
            code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True)
        except SyntaxError as error:
            if not is_notebook:
                raise
            kind = "cell" if isinstance(node, Unparsable) else "other"
            statements.append(Statement(node.lineno, kind, binds(node), None, (error.msg, error.text or "")))
        else:
            flags |= code.co_flags & LAZY_ANNOTATIONS
            statements.append(Statement(node.lineno, _kind(node), binds(node), code))
    return statements


def _kind(node: ast.stmt) -> str:
    if isinstance(node, IMPORTS):
        return "import"
    if isinstance(node, FUNCTIONS) and not node.decorator_list:
        defaults = [*node.args.defaults, *node.args.kw_defaults]
        if all(isinstance(each, ast.Constant | ast.Name | None) for each in defaults):
            return "function"
    return "other"


def binds(node: ast.AST) -> tuple[str, ...]:
    """The global names to which a top-level statement gives a value."""
    match node:
        case Unparsable():
            return tuple(node.names)
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return (node.name,)
        case ast.alias():
            return (node.asname or node.name.partition(".")[0],)
        case ast.Name(ctx=ast.Store()):
            return (node.id,)
        case ast.expr() if not isinstance(node, ast.Tuple | ast.List | ast.Starred):
            return ()
    return tuple(name for child in ast.iter_child_nodes(node) for name in binds(child))


def needed_lines(tree: ast.Module) -> set[int]:
    """The lines of the definitions, and of the statements that set up something that those read."""
    needed = {"sys"}.union(*(_read_by(node) for node in tree.body if isinstance(node, DEFINITIONS)))
    setters = {node.name for node in tree.body if isinstance(node, FUNCTIONS) and _sets_a_global(node)}
    lines = set()
    for node in reversed(tree.body):
        if isinstance(node, DEFINITIONS + IMPORTS):
            lines.add(node.lineno)
        elif _is_plain(node) or _bare_call(node) in setters or not needed.isdisjoint(_changed_by(node)):
            lines.add(node.lineno)
            needed |= _read_by(node)
    return lines


def _sets_a_global(function: ast.stmt) -> bool:
    if any(isinstance(node, ast.Global) for node in ast.walk(function)):
        return True
    return not _read_by(function).isdisjoint(set(_changed_by(function)) - set(binds(function)))


def _bare_call(node: ast.stmt) -> str:
    """The function's name, if the statement is like `build_table()`."""
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))):
            return name
    return ""


def _is_plain(node: ast.stmt) -> bool:
    """Whether it neither calls nor loops."""
    return not any(
        isinstance(each, ast.Call | ast.For | ast.While | ast.comprehension) for each in ast.walk(node)
    )


def _read_by(node: ast.AST) -> set[str]:
    """The global names that it reads."""
    if isinstance(node, ast.Name):
        return {node.id}
    names: set[str] = set().union(*map(_read_by, ast.iter_child_nodes(node)))
    if isinstance(node, FUNCTIONS):
        inside = list(ast.walk(node))
        names -= {each.arg for each in inside if isinstance(each, ast.arg)}
        names -= {name for each in node.body for name in binds(each)}
        names.update(name for each in inside if isinstance(each, ast.Global) for name in each.names)
    return names


def _changed_by(statement: ast.stmt) -> Iterator[str]:
    yield from binds(statement)
    for node in ast.walk(statement):
        match node:
            case (
                ast.Subscript(ctx=ast.Store(), value=owner)
                | ast.Attribute(ctx=ast.Store(), value=owner)
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)))
            ):
                yield from _read_by(owner)
