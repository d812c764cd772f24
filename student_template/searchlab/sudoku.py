"""Sudoku on nine rows of nine cells. Rows and columns count from 0, and 0 is an empty cell."""

import re
from collections.abc import Sequence

Grid = list[list[int]]

CELLS = [(row, column) for row in range(9) for column in range(9)]
PEERS = {
    (row, column): [
        (r, c)
        for r, c in CELLS
        if (r, c) != (row, column)
        and (r == row or c == column or (r // 3, c // 3) == (row // 3, column // 3))
    ]
    for row, column in CELLS
}
"""The twenty other cells in each cell's row, column and box."""


class Sudoku:
    def __init__(self, text: str) -> None:
        """81 cells in reading order: a digit, or `.` or 0 where empty. Spaces and `|+-` are ignored."""
        cells = re.sub(r"[\s|+-]", "", text).replace(".", "0")
        if odd := re.search(r"[^0-9]", cells):
            raise ValueError(f"a sudoku's cell is a digit or a dot, not {odd[0]!r}")
        if len(cells) != 81:
            raise ValueError(f"a sudoku has 81 cells, not {len(cells)}")
        self.grid: Grid = [[int(cell) for cell in cells[first : first + 9]] for first in range(0, 81, 9)]

    def allows(self, grid: Sequence[Sequence[int]], row: int, column: int, digit: int) -> bool:
        """Whether no other cell of `grid` in this cell's row, column or box holds `digit`."""
        for r, c in PEERS[row, column]:  # noqa: SIM110 (a solver spends its time here, and `all` is slower)
            if grid[r][c] == digit:
                return False
        return True
