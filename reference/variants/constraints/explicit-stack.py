"""No recursion: a stack of copied positions, so the highest value is tried first."""

from searchlab.queens import Board
from searchlab.sudoku import Grid, Sudoku


def search(board: Board, wanted: float) -> list[list[int]]:
    found: list[list[int]] = []
    stack: list[list[int]] = [[]]
    while stack and len(found) < wanted:
        queens = stack.pop()
        if len(queens) == board.size:
            found.append(queens)
        stack += [[*queens, column] for column in range(board.size) if board.allows(queens, column)]
    return found


def solve_queens(board: Board) -> list[int] | None:
    found = search(board, 1)
    return found[0] if found else None


def count_queens(board: Board) -> int:
    return len(search(board, float("inf")))


def solve_sudoku(puzzle: Sudoku) -> Grid | None:
    by_column = [(row, column) for column in range(9) for row in range(9)]
    stack = [puzzle.grid]
    while stack:
        grid = stack.pop()
        empty = [(row, column) for row, column in by_column if grid[row][column] == 0]
        if not empty:
            return grid if all(puzzle.allows(grid, r, c, grid[r][c]) for r, c in by_column) else None
        row, column = empty[0]
        for digit in range(1, 10):
            child = [line[:] for line in grid]
            child[row][column] = digit
            if puzzle.allows(child, row, column, digit):
                stack.append(child)
    return None
