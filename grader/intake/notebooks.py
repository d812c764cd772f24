"""A Jupyter notebook as the module that it stands for."""

import ast
import json
import re
import warnings

from grader.intake import limits
from grader.intake.limits import Refused, too_large
from grader.intake.names import likeness
from grader.text import decode

MAGIC = re.compile(r"^([ \t]*)((?:\w+[ \t]*=[ \t]*)?[%!](?!=).*|\?.*|[\w.]+\?\??)$", re.MULTILINE)
PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun", "writefile", "file")
WRITES = re.compile(r"\s*%%(?:write)?file[ \t]+(-a[ \t]+)?(?:\S*/)?(\S+).*\n")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def as_module(data: bytes, wanted: str) -> bytes:
    cells = _code_cells(data)
    if sum(map(len, cells)) > limits.SOURCE_BYTES:
        raise too_large(limits.SOURCE_BYTES)
    module = _written_file(cells, wanted) or _joined(cells)
    return module.encode(errors="replace")


def _code_cells(data: bytes) -> list[str]:
    try:
        cells = json.loads(decode(data))["cells"]
        return [
            "".join(cell["source"]).replace("\r\n", "\n") for cell in cells if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Refused("is not a notebook that Jupyter could open") from error


def _written_file(cells: list[str], wanted: str) -> str:
    """What `%%writefile` cells leave in the wanted file."""
    content = ""
    for cell in cells:
        if (found := WRITES.match(cell)) and likeness(found[2], wanted) is not None:
            content = (content if found[1] else "") + cell[found.end() :] + "\n"
    return content


def _joined(cells: list[str]) -> str:
    futures: list[str] = []
    parts = [f"# Cell {number}\n{_converted(cell, futures)}\n" for number, cell in enumerate(cells, 1)]
    return "\n".join([*futures, *parts])


def _converted(cell: str, futures: list[str]) -> str:
    """In a notebook a statement that fails does not undo the definitions, so here it may not either."""
    if magic := re.match(r"\s*%%(\w+).*", cell):
        cell = cell[magic.end() :] if magic[1] in PYTHON_CELL_MAGICS else ""
    tree = _parsed(cell) or _parsed(cell := MAGIC.sub(r"\1pass  # \2", cell))
    if tree is None:
        # A broken definition is the student's syntax error, to be shown. A broken scribble is not.
        return cell if re.search(r"^(def|class) ", cell, re.MULTILINE) else ""
    lines = re.split(r"\r|\n", cell)
    parts = []
    for statement in tree.body:
        if isinstance(statement, DEFINITIONS):
            first = min(node.lineno for node in (statement, *statement.decorator_list))
            parts.append("\n".join(lines[first - 1 : statement.end_lineno]))
        elif isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            futures.append(ast.unparse(statement))
        else:
            parts.append(_guarded(statement))
    return "\n".join(parts)


def _guarded(statement: ast.stmt) -> str:
    handler = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
    try:
        return ast.unparse(ast.Try([statement], [handler], [], []))
    except (RecursionError, ValueError) as error:
        raise Refused("holds a statement too involved to convert") from error


def _parsed(code: str) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(
                code, "<cell>", "exec", dont_inherit=True
            )  # finds more than parsing does: a stray `await`
            return ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
