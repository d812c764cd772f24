"""The small edits that can be made to a file of Python."""

import ast
import copy
import hashlib
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType
from typing import Any

OPERATORS: dict[type[ast.AST], tuple[type[Any], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq, ast.Is),
    ast.NotEq: (ast.Eq, ast.IsNot),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv, ast.Mult),
    ast.FloorDiv: (ast.Div, ast.Mod),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max"}
WRAPPERS = {"abs", "sorted", "reversed", "list", "set", "dict", "deepcopy"}
"""Calls that are easy to forget."""
DROPPED = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Raise, ast.Delete, ast.Break, ast.Continue)
LEFT_ALONE = ("annotation", "returns", "pattern")


@dataclass(frozen=True)
class Edit:
    file: str
    line: int
    column: int
    span: tuple[int, int]
    """In the file's bytes."""
    before: str
    after: str
    is_statement: bool
    function: int | None
    """The first line of the innermost function whose body holds it."""

    def applied(self, source: bytes) -> bytes:
        start, end = self.span
        return (
            source[:start] + (self.after if self.is_statement else f"({self.after})").encode() + source[end:]
        )


def edits_of(file: str, source: bytes, seen: set[bytes]) -> Iterator[Edit]:
    """Every edit that makes a definition compile to new code. `seen` holds digests of the code so far."""
    starts = [0]
    for line in source.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    for statement in ast.parse(source).body:
        first = starts[_first_line(statement) - 1]
        last = starts[statement.end_lineno or 0]
        seen.add(_digest(source[first:last]))
        for node, function in _editable(statement, None):
            span = (
                starts[node.lineno - 1] + node.col_offset,
                starts[node.end_lineno - 1] + node.end_col_offset,
            )
            for new in _replacements(node, function):
                edit = Edit(
                    file,
                    node.lineno,
                    len(source[starts[node.lineno - 1] : span[0]].decode(errors="replace")) + 1,
                    span,
                    ast.unparse(node),
                    ast.unparse(new),
                    isinstance(node, ast.stmt),
                    _first_line(function) if function else None,
                )
                digest = _digest(edit.applied(source[:last])[first:])
                if digest and digest not in seen:
                    seen.add(digest)
                    yield edit


def _first_line(statement: ast.stmt) -> int:
    return min(each.lineno for each in [statement, *getattr(statement, "decorator_list", ())])


def _digest(source: bytes) -> bytes:
    """Of what the source compiles to, wherever its lines stand. Empty if it does not compile."""

    def essence(code: Any) -> Any:
        if not isinstance(code, CodeType):
            return code
        return code.co_code, code.co_names, code.co_exceptiontable, [*map(essence, code.co_consts)]

    try:
        with warnings.catch_warnings(action="ignore"):  # `is` with a literal
            code = compile(source, "<edit>", "exec", dont_inherit=True, optimize=2)
    except SyntaxError:
        return b""
    return hashlib.sha256(repr(essence(code)).encode()).digest()


def _editable(
    node: ast.AST, function: ast.FunctionDef | None
) -> Iterator[tuple[Any, ast.FunctionDef | None]]:
    """Each statement and expression that can change what the code does, with the function that it is in."""
    match node:
        case ast.JoinedStr() | ast.Assert() | ast.If(test=ast.Compare(ast.Name("__name__"))):
            return
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return
        case ast.stmt() | ast.expr():
            yield node, function
    for field, value in ast.iter_fields(node):
        inner = node if isinstance(node, ast.FunctionDef) and field == "body" else function
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in LEFT_ALONE:
                yield from _editable(child, inner)


def _replacements(node: ast.AST, function: ast.FunctionDef | None) -> Iterator[ast.AST]:
    if function and isinstance(node, DROPPED):
        yield ast.Pass()
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (_with(node, op=other()) for other in OPERATORS.get(type(node.op), ()))
    match node:
        case ast.Compare(left, [ast.Is()], [ast.Constant(None)]):
            yield ast.UnaryOp(ast.Not(), left)
        case ast.Compare(left, [ast.IsNot()], [ast.Constant(None)]):
            yield ast.Call(ast.Name("bool"), [left], [])
        case ast.Compare(ops=operators):
            for place, operator in enumerate(operators):
                for other in OPERATORS.get(type(operator), ()):
                    yield _with(node, ops=[*operators[:place], other(), *operators[place + 1 :]])
        case ast.BoolOp(values=values):
            yield from (_with(node, values=rest) for rest in _without_one(values))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Continue():
            yield ast.Break()
        case ast.Break():
            yield ast.Continue()
        case ast.Name(name, ast.Load()):
            if other_name := OPPOSITES.get(name) or (function and _neighbour(name, function)):
                yield ast.Name(other_name)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [argument], []) if name in WRAPPERS:
            yield argument
        case ast.Call(_, arguments, keywords):
            yield from (_with(node, keywords=rest) for rest in _without_one(keywords))
            if len(arguments) > 1 or (arguments and isinstance(arguments[0], ast.Constant)):
                yield _with(node, args=arguments[:-1])


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _without_one(items: list[Any]) -> Iterator[list[Any]]:
    return ([*items[:place], *items[place + 1 :]] for place in range(len(items)))


def _neighbour(name: str, function: ast.FunctionDef) -> str:
    """The variable most easily confused with this one: one that is bound in the same list or tuple."""
    for node in ast.walk(function):
        match node:
            case ast.arguments(args=arguments):
                names = [each.arg for each in arguments if each.arg != "self"]
            case ast.Tuple(targets, ast.Store()):
                names = [each.id for each in targets if isinstance(each, ast.Name) and each.id != "_"]
            case _:
                continue
        if name in names and len(names) > 1:
            place = names.index(name)
            return names[place + 1] if place + 1 < len(names) else names[place - 1]
    return ""
