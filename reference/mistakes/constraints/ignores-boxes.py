"""Your solver checks rows and columns, but lets a digit appear twice in a box.

Hint: Which nine cells make up the box of row 4, column 7? Which does your code look at?
"""

from searchlab.sudoku import Grid, Sudoku


def completed(puzzle: Sudoku, grid: Grid, empty: list[tuple[int, int]]) -> Grid | None:
    if not empty:
        return grid
    (row, column), *rest = empty
    for digit in range(1, 10):
        if digit not in grid[row] and all(line[column] != digit for line in grid):
            grid[row][column] = digit
            if completed(puzzle, grid, rest):
                return grid
            grid[row][column] = 0
    return None
