"""Your solver checks the digits that it adds, but not those that it was given.

Hint: If two givens clash, which step of your search would notice?
"""

from searchlab.sudoku import CELLS, Grid, Sudoku


def solve_sudoku(puzzle: Sudoku) -> Grid | None:
    grid = puzzle.grid

    def fill(empty: list[tuple[int, int]]) -> bool:
        if not empty:
            return True
        (row, column), *rest = empty
        for grid[row][column] in range(1, 10):
            if puzzle.allows(grid, row, column, grid[row][column]) and fill(rest):
                return True
        grid[row][column] = 0
        return False

    return grid if fill([(r, c) for r, c in CELLS if not grid[r][c]]) else None
