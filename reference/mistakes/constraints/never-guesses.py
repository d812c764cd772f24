"""Your solver fills only the cells whose digit is certain, and gives up when there are none.

Hint: If every empty cell has two digits that fit, how could you find out whether the first is right?
"""

from searchlab.sudoku import Grid, Sudoku


def completed(puzzle: Sudoku, grid: Grid, empty: list[tuple[int, int]]) -> Grid | None:
    for row, column in empty:
        digits = [digit for digit in range(1, 10) if puzzle.allows(grid, row, column, digit)]
        if len(digits) == 1:
            grid[row][column] = digits[0]
            return completed(puzzle, grid, [cell for cell in empty if cell != (row, column)])
    return None if empty else grid
