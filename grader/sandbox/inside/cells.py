"""The form in which a notebook is graded: one source file, with a comment above each code cell."""

import re
from collections.abc import Iterable

HEADING = "# %% Code cell {} of the notebook\n"
_HEADINGS = re.compile(b"^" + HEADING.format(r"\d+").encode(), re.MULTILINE)


def joined(cells: Iterable[str]) -> str:
    return "".join(f"{HEADING.format(number)}{cell}\n" for number, cell in enumerate(cells, 1))


def cells_of(source: bytes) -> list[tuple[int, bytes]]:
    """The line of each cell's heading, and the cell's source. A script has no cells."""
    if not _HEADINGS.match(source):
        return []
    cells, line = [], 1
    for cell in _HEADINGS.split(source)[1:]:
        cells.append((line, cell))
        line += cell.count(b"\n") + 1
    return cells


def place(headings: list[int], line: int) -> str:
    """A line of the file, as the student knows it."""
    above = [heading for heading in headings if heading < line]
    return f"code cell {len(above)}, line {line - above[-1]}" if above else f"line {line}"
