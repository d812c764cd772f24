"""Which tasks a planted mistake can affect. On the others it is the reference, and need not be run."""

import ast
from collections.abc import Iterator

from grader.assignment.settings import Assignment
from grader.assignment.solutions import Files

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
INDIRECT = {"globals", "vars", "eval", "exec", "__import__", "modules", "import_module"}
"""Code that uses one of these may reach a function without naming it."""


def affected_tasks(assignment: Assignment, reference: Files, source: str) -> tuple[str, ...]:
    """Those that use, at any remove, a name that `source` redefines. In any doubt, all of them."""
    everything = tuple(task.id for task in assignment.code_tasks)
    if len(reference) > 1 or assignment.support or assignment.fallback:
        return everything
    try:
        before, after = ast.parse(b"".join(reference.values())).body, ast.parse(source).body
    except (SyntaxError, ValueError):
        return everything
    uses = {statement: set(_used(statement)) for statement in [*before, *after]}
    defined = {
        name for statement in before if isinstance(statement, DEFINITIONS) for name in _bound(statement)
    }
    if any(task.kind == "pytest" or task.function not in defined for task in assignment.code_tasks):
        return everything
    if not all(map(_only_binds, uses)) or any(used & INDIRECT for used in uses.values()):
        return everything
    imports = {pair for statement in before for pair in _imported(statement)}
    changed = {name for statement in after for name in _bound(statement)}
    changed |= {pair[0] for statement in after for pair in _imported(statement) if pair not in imports}
    while more := {name for each in before if uses[each] & changed for name in _bound(each)} - changed:
        changed |= more
    return tuple(task.id for task in assignment.code_tasks if task.function in changed) or everything


def _only_binds(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom():
            return all(alias.name != "*" for alias in statement.names)
        case ast.Assign(targets=[ast.Name()]) | ast.AnnAssign(target=ast.Name()) | ast.Expr(ast.Constant()):
            return True
    return isinstance(statement, DEFINITIONS)


def _bound(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
            return [name]
    return [statement.name] if isinstance(statement, DEFINITIONS) else []


def _imported(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Each name that it binds, and what to."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        for alias in statement.names:
            yield (
                alias.asname or alias.name.partition(".")[0],
                f"{getattr(statement, 'module', '')}:{alias.name}",
            )


def _used(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute) and node.attr in INDIRECT:
            yield node.attr
