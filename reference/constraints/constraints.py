"""Backtracking: extend a position only in ways that break no rule, and take back what leads nowhere."""

from collections.abc import Iterator

from searchlab.queens import Board
from searchlab.sudoku import CELLS, Grid, Sudoku


def solve_queens(board: Board) -> list[int] | None:
    """The column of each row's queen in the first solution."""
    return next(placements(board, []), None)


def count_queens(board: Board) -> int:
    """The number of solutions."""
    return sum(1 for _ in placements(board, []))


def placements(board: Board, queens: list[int]) -> Iterator[list[int]]:
    """Every solution that begins with these queens. Each is found only when it is asked for."""
    if len(queens) == board.size:
        yield queens
        return
    for column in range(board.size):
        if board.allows(queens, column):
            yield from placements(board, [*queens, column])


def solve_sudoku(puzzle: Sudoku) -> Grid | None:
    """The full grid. The search never looks at the givens again, so they are checked first."""
    grid = puzzle.grid
    givens_agree = all(puzzle.allows(grid, r, c, grid[r][c]) for r, c in CELLS if grid[r][c])
    return completed(puzzle, grid, [(r, c) for r, c in CELLS if not grid[r][c]]) if givens_agree else None


def completed(puzzle: Sudoku, grid: Grid, empty: list[tuple[int, int]]) -> Grid | None:
    """The grid with its empty cells filled; or None, with the grid as it was."""
    if not empty:
        return grid
    (row, column), *rest = empty
    for digit in range(1, 10):
        if puzzle.allows(grid, row, column, digit):
            grid[row][column] = digit
            if completed(puzzle, grid, rest):
                return grid
            grid[row][column] = 0
    return None
