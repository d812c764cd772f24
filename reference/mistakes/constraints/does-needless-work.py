"""Your answers are right on small boards, but your search examines far more positions than it needs.

Hint: Do you drop a position as soon as it breaks a rule? Do you stop as soon as you have a solution?
"""

from itertools import permutations

from searchlab.queens import Board


def solve_queens(board: Board) -> list[int] | None:
    for queens in permutations(range(board.size)):
        if all(board.allows(queens[:row], column) for row, column in enumerate(queens)):
            return list(queens)
    return None
