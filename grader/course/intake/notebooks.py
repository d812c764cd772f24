"""A Jupyter notebook as the module that it stands for."""

import json
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent

from grader.course.intake import limits
from grader.course.intake.limits import Refused, too_large
from grader.course.intake.names import likeness
from grader.sandbox.inside.cells import joined
from grader.text import decode

MAGIC = re.compile(r"([ \t]*)((?:\w[\w, \t]*=[ \t]*)?[%!](?!=).*|\?.*|[\w.]+\?\??)$")
TIMED = re.compile(r"([ \t]*)%time[ \t]+(.*)$")
PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun", "writefile", "file")
WRITES = re.compile(r"\s*%%(?:write)?file[ \t]+(-a[ \t]+)?(?:\S*/)?(\S+).*\n")


def as_module(data: bytes, wanted: str) -> bytes:
    cells = _code_cells(data)
    if sum(map(len, cells)) > limits.SOURCE_BYTES:
        raise too_large(limits.SOURCE_BYTES)
    module = _written_file(cells, wanted) or joined(map(_without_magics, cells))
    return module.encode(errors="replace")


def _code_cells(data: bytes) -> list[str]:
    try:
        cells = json.loads(decode(data))["cells"]
        return [
            "".join(cell["source"]).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
            for cell in cells
            if cell["cell_type"] == "code"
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


def _without_magics(cell: str) -> str:
    """The cell as Python, line for line."""
    if magic := re.match(r"(\s*)%%(\w+).*", cell):
        cell = magic[1] + cell[magic.end() :] if magic[2] in PYTHON_CELL_MAGICS else ""
    lines = dedent(cell).split("\n") if cell.lstrip("\n").startswith((" ", "\t")) else cell.split("\n")
    start = 0
    while start < len(lines):
        if timed := TIMED.match(lines[start]):
            lines[start] = timed[1] + timed[2]
        if magic := MAGIC.match(lines[start]):
            lines[start] = f"{magic[1]}pass  # {magic[2]}"
            while lines[start].endswith("\\") and start + 1 < len(lines):
                start += 1
                lines[start] = f"# {lines[start]}"
            start += 1
        else:
            start += _logical_length(lines, start)
    return "\n".join(lines)


def _logical_length(lines: list[str], start: int) -> int:
    """How many lines the statement that begins here takes up. Only the first could be a magic."""

    def following() -> Iterator[str]:
        for number in range(start, len(lines)):
            yield lines[number].lstrip() + "\n"

    if not lines[start].strip() or lines[start].lstrip().startswith("#"):
        return 1
    with suppress(tokenize.TokenError, SyntaxError, ValueError):
        for token in tokenize.generate_tokens(following().__next__):
            if token.type == tokenize.NEWLINE:
                return token.start[0]
    return len(lines) - start
