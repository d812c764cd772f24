"""Tries the next digit, but leaves the failed ones in the grid."""

from searchlab.sudoku import Grid, Sudoku


def completed(puzzle: Sudoku, grid: Grid, empty: list[tuple[int, int]]) -> Grid | None:
    if not empty:
        return grid
    (row, column), *rest = empty
    for digit in range(1, 10):
        if puzzle.allows(grid, row, column, digit):
            grid[row][column] = digit
            if completed(puzzle, grid, rest):
                return grid
    return None
