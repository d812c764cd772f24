"""Makes each choice first, and then checks every queen or digit on the board."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any


def solve_queens(board: Any) -> list[int] | None:
    return next(solutions(board), None)


def count_queens(board: Any) -> int:
    return sum(1 for _ in solutions(board))


def solutions(board: Any) -> Iterator[list[int]]:
    stack: list[list[int]] = [[]]
    while stack:
        queens = stack.pop()
        if all(board.allows(queens[:row], column) for row, column in enumerate(queens)):
            if len(queens) == board.size:
                yield queens
            else:
                stack += [[*queens, column] for column in range(board.size)]


def solve_sudoku(puzzle: Any) -> list[list[int]] | None:
    cells = [(row, column) for row in range(9) for column in range(9)]

    def filled(grid: list[list[int]]) -> list[list[int]] | None:
        if not all(puzzle.allows(grid, r, c, grid[r][c]) for r, c in cells if grid[r][c]):
            return None
        empty = [(r, c) for r, c in cells if not grid[r][c]]
        if not empty:
            return grid
        row, column = empty[0]
        for digit in range(1, 10):
            child = deepcopy(grid)
            child[row][column] = digit
            if solution := filled(child):
                return solution
        return None

    return filled(puzzle.grid)
