"""Your code treats every board as if no square were blocked.

Hint: Which line of your code would notice if `board.blocked` changed?
"""

from collections.abc import Iterator

from searchlab.queens import Board


def placements(board: Board, queens: list[int]) -> Iterator[list[int]]:
    board.blocked = frozenset()
    if len(queens) == board.size:
        yield queens
        return
    for column in range(board.size):
        if board.allows(queens, column):
            yield from placements(board, [*queens, column])
