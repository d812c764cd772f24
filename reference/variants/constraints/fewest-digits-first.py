"""Fills the cell with the fewest digits first, and tries its digits in a random order."""

import random

from searchlab.sudoku import CELLS, Grid, Sudoku


def solve_sudoku(puzzle: Sudoku) -> Grid | None:
    grid = [row[:] for row in puzzle.grid]
    if any(grid[r][c] and not puzzle.allows(grid, r, c, grid[r][c]) for r, c in CELLS):
        return None

    def fill() -> bool:
        options = []
        for r, c in CELLS:
            if not grid[r][c]:
                options.append(([d for d in range(1, 10) if puzzle.allows(grid, r, c, d)], r, c))
                if len(options[-1][0]) < 2:
                    break
        if not options:
            return True
        digits, row, column = min(options, key=lambda option: len(option[0]))
        random.shuffle(digits)
        for grid[row][column] in digits:
            if fill():
                return True
        grid[row][column] = 0
        return False

    return grid if fill() else None
