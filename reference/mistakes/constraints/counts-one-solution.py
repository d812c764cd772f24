"""Your count stops at the first solution.

Hint: What should the search do after it has found a solution, if it is to find the next?
"""

from searchlab.queens import Board


def count_queens(board: Board) -> int:
    def count(queens: list[int]) -> int:
        if len(queens) == board.size:
            return 1
        for column in range(board.size):
            if board.allows(queens, column) and (found := count([*queens, column])):
                return found
        return 0

    return count([])
