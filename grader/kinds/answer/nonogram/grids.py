"""A nonogram's grids: their clues, their moves and their cost."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

from grader.scenes import BoardPicture
from searchlab.nonogram import Clue, Clues, Grid


def clue_of(line: str) -> Clue:
    return tuple(map(len, re.findall("#+", line)))


def row_clues(grid: Grid) -> Clues:
    return tuple(map(clue_of, grid))


def column_clues(grid: Grid) -> Clues:
    return tuple(clue_of("".join(column)) for column in zip(*grid, strict=True))


def violated(grid: Grid, columns: Clues) -> list[int]:
    return [place for place, clue in enumerate(column_clues(grid)) if clue != columns[place]]


def slides(grid: Grid) -> Iterator[Grid]:
    for place, row in enumerate(grid):
        for block in re.finditer("#+", row):
            before, after = row[: block.start()], row[block.end() :]
            left = f"{before[:-1]}{block[0]}.{after}" if before else ""
            right = f"{before}.{block[0]}{after[1:]}" if after else ""
            for moved in (left, right):
                if clue_of(moved) == clue_of(row):
                    yield (*grid[:place], moved, *grid[place + 1 :])


def layouts(clue: Clue, width: int) -> Iterator[str]:
    """Every row with these blocks, the leftmost first."""
    spare = width - sum(clue) - len(clue) + 1
    for shifts in combinations_with_replacement(range(spare + 1), len(clue)):
        row, used = "", 0
        for length, shift in zip(clue, shifts, strict=True):
            row, used = row + "." * (shift - used + bool(row)) + "#" * length, shift
        yield row.ljust(width, ".")


def spelt(clue: Clue) -> str:
    return " ".join(map(str, clue)) or "0"


def nonogram_picture(
    grid: Grid, rows: Clues, columns: Clues, caption: str, marked: Iterable[tuple[int, int]] = ()
) -> BoardPicture:
    return BoardPicture(
        caption=caption,
        cells=[[cell.strip(".") for cell in row] for row in grid],
        row_labels=[spelt(clue).replace(" ", ", ") for clue in rows],
        column_labels=[*map(spelt, columns)],
        marked_cells=[*marked],
    )


def nonogram_text(picture: BoardPicture) -> str:
    labels = picture.row_labels or [""] * len(picture.cells)
    rows = [
        f"{''.join(cell or '.' for cell in row)}  {label}"
        for row, label in zip(picture.cells, labels, strict=False)
    ]
    columns = [f"Columns: {' / '.join(picture.column_labels)}"] if picture.column_labels else []
    return "\n".join(map(str.rstrip, [picture.caption, *rows, *columns]))
