"""Leaves out imports inside definitions that are never used and would fail. Editors add these unasked."""

import ast
import symtable
from collections.abc import Collection

from .libraries import FORBIDDEN

Import = ast.Import | ast.ImportFrom


def drop_stray_imports(tree: ast.Module, source: bytes, own: Collection[str]) -> list[tuple[int, str]]:
    """Edits the tree, and returns the line and module of each. `own` names the student's modules."""
    if b"ImportError" in source:  # a caller may expect the failure
        return []
    try:
        needed = _needed_names(symtable.symtable(ast.unparse(tree), "", "exec"))
    except SyntaxError:
        return []
    dropped = []
    for body in _definition_bodies(tree):
        for index, statement in enumerate(body):
            if not isinstance(statement, Import) or vars(statement).get("level"):
                continue
            for alias in list(statement.names):
                module = getattr(statement, "module", alias.name)
                bound = alias.asname or alias.name.partition(".")[0]
                if bound in needed or module.partition(".")[0] in (*own, *FORBIDDEN):
                    continue
                if not _works(module, alias.name if isinstance(statement, ast.ImportFrom) else ""):
                    statement.names.remove(alias)
                    dropped.append((statement.lineno, module))
            if not statement.names:
                body[index] = ast.copy_location(ast.Pass(), statement)
    return sorted(set(dropped))


def _definition_bodies(tree: ast.Module) -> list[list[ast.stmt]]:
    bodies = [tree.body]
    for body in bodies:
        bodies += [node.body for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return bodies[1:]


def _needed_names(module: symtable.SymbolTable) -> set[str]:
    """Names that are read where an import is all that gives them a value."""
    scopes = [module]
    for scope in scopes:
        scopes += scope.get_children()
    outer = module.get_symbols()
    inner = [symbol for scope in scopes[1:] for symbol in scope.get_symbols()]
    imported_inside = {symbol.get_name() for symbol in inner if symbol.is_imported()}
    read = outer + [symbol for symbol in inner if symbol.is_global() or symbol.get_name() in imported_inside]
    redefined = {symbol.get_name() for symbol in outer if symbol.is_assigned()} - imported_inside
    return {symbol.get_name() for symbol in read if symbol.is_referenced()} - redefined


def _works(module: str, name: str) -> bool:
    try:
        found = __import__(module, fromlist=[name] if name else [])
    except Exception:
        return False
    return name in ("", "*") or hasattr(found, name)
