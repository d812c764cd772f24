"""Three uses of backtracking. Replace each `raise NotImplementedError` with your code.

    board.size, board.blocked                 the number of rows, and the squares where no queen may stand
    board.allows(queens, column)              whether the next row's queen may stand in this column
    puzzle.grid                               nine lists of nine digits, with 0 for an empty cell
    puzzle.allows(grid, row, column, digit)   whether no other cell in that row, column or box holds the digit

Each position that you hand to `allows` counts towards a budget. You may add functions and files.
"""

from searchlab.queens import Board
from searchlab.sudoku import Grid, Sudoku


def solve_queens(board: Board) -> list[int] | None:
    """The column of each row's queen in any one solution, or None where there is no solution."""
    raise NotImplementedError


def count_queens(board: Board) -> int:
    """The number of solutions. Mirror images and rotations count separately."""
    raise NotImplementedError


def solve_sudoku(puzzle: Sudoku) -> Grid | None:
    """The full grid, or None where there is no solution. The givens themselves may break the rules."""
    raise NotImplementedError
