"""Reads source as a syntax tree, without the statements that make no difference to what it computes."""

import ast
import re
import warnings
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ENDINGS = (ast.Return, ast.Raise, ast.Continue, ast.Break)
IDLE = (ast.Pass, ast.Import, ast.ImportFrom, ast.Assert, ast.Delete)
EFFECTLESS = {"len", "int", "str", "float", "bool", "abs", "id", "type", "range", "list", "dict", "set"}
"""Functions that a statement may call with no effect on the answer."""
OLD_PRINT = re.compile(r"(?m)(^[ \t]*|:[ \t]*)print\b(?![ \t]*\().*")


class TooTangled(Exception):
    """Tidying would take far longer than it does for any ordinary code of that size."""


def tidied(source: str, most_steps: int) -> ast.Module:
    """The source's tree, with its own line numbers. Python 2's `print` is understood."""
    with warnings.catch_warnings(action="ignore"):
        try:
            tree = ast.parse(source)
        except SyntaxError:
            tree = ast.parse(OLD_PRINT.sub(r"\1pass", source.expandtabs()))
    _tidy_scope(tree, iter(range(most_steps)))
    return tree


def _tidy_scope(scope: ast.Module | ast.FunctionDef | ast.AsyncFunctionDef, steps: Iterator[int]) -> None:
    """Drops idle statements until none is left, since dropping one can leave another's variable unread."""
    before, read = None, _read_in(scope, steps)
    while read != before:
        scope.body = _kept(scope.body, read)
        before, read = read, _read_in(scope, steps)
    for function in _functions_in(scope):
        _tidy_scope(function, steps)


def _functions_in(node: ast.AST) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, FUNCTIONS):
            yield child
        elif not isinstance(child, ast.expr):
            yield from _functions_in(child)


def _read_in(scope: ast.AST, steps: Iterator[int]) -> set[str]:
    """The names that are read, other than to give the same name a new value."""
    read = set()
    waiting: list[tuple[ast.AST, set[str]]] = [(scope, set())]
    while waiting:
        if next(steps, None) is None:
            raise TooTangled
        node, assigned = waiting.pop()
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Load) and node.id not in assigned:
                read.add(node.id)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            read.update(node.names)
        else:
            own = _assigned(node) if isinstance(node, ast.stmt) else assigned
            waiting += [(child, own) for child in ast.iter_child_nodes(node)]
    return read


def _assigned(statement: ast.stmt) -> set[str]:
    """The variables that a statement assigns, if that is all that it assigns."""
    match statement:
        case ast.Assign(targets=targets):
            names = [each for target in targets for each in getattr(target, "elts", [target])]
        case ast.AugAssign(target=target) | ast.AnnAssign(target=target):
            names = [target]
        case _:
            return set()
    plain = {each.id for each in names if isinstance(each, ast.Name)}
    return plain if all(isinstance(each, ast.Name) for each in names) else set()


def _kept(statements: list[ast.stmt], read: set[str]) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for statement in statements:
        kept += _what_counts(statement, read)
        if kept and isinstance(kept[-1], ENDINGS):
            break
    return kept


def _what_counts(statement: ast.stmt, read: set[str]) -> list[ast.stmt]:
    match statement:
        case ast.If(test=ast.Constant(value=holds)):
            return _kept(statement.body if holds else statement.orelse, read)
        case ast.While(test=ast.Constant(value=False)):
            return []
        case ast.If() | ast.For() | ast.While() | ast.Try():
            statement.body, statement.orelse = _kept(statement.body, read), _kept(statement.orelse, read)
            return [statement] if statement.body or statement.orelse else []
        case ast.With():
            statement.body = _kept(statement.body, read)
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=same)) if name == same:
            return []
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return []
        case ast.Expr(value=value) if not any(map(_has_effect, ast.walk(value))):
            return []
    assigned = _assigned(statement)
    return [] if isinstance(statement, IDLE) or (assigned and assigned.isdisjoint(read)) else [statement]


def _has_effect(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") not in EFFECTLESS
    return isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.NamedExpr)
