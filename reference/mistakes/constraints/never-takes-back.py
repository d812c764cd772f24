"""Your solver gives up when a digit that seemed to fit leads nowhere.

Hint: After a choice has failed, is the grid exactly as it was before it? Is the next digit tried?
"""

from searchlab.sudoku import Grid, Sudoku


def completed(puzzle: Sudoku, grid: Grid, empty: list[tuple[int, int]]) -> Grid | None:
    for row, column in empty:
        digit = next((digit for digit in range(1, 10) if puzzle.allows(grid, row, column, digit)), None)
        if digit is None:
            return None
        grid[row][column] = digit
    return grid
