"""Finds every solution, and then returns the first."""

from searchlab.queens import Board


def solve_queens(board: Board) -> list[int] | None:
    level: list[list[int]] = [[]]
    for _ in range(board.size):
        level = [[*queens, c] for queens in level for c in range(board.size) if board.allows(queens, c)]
    return level[0] if level else None
