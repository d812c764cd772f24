"""Where there is no solution, your code returns something other than None.

Hint: Follow your code to its last line on a board of size 2. What comes back?
"""

from searchlab.queens import Board


def solve_queens(board: Board) -> list[int] | None:
    def extended(queens: list[int]) -> list[int]:
        if len(queens) == board.size:
            return queens
        for column in range(board.size):
            if board.allows(queens, column) and (found := extended([*queens, column])):
                return found
        return []

    return extended([])
