"""Your code treats every board as if no square were blocked.

Hint: Which line of your code would notice if `board.blocked` changed?
"""

from collections.abc import Iterator

from searchlab.queens import Board


def placements(board: Board, queens: list[int]) -> Iterator[list[int]]:
    row = len(queens)
    if row == board.size:
        yield queens
        return
    for column in range(board.size):
        if all(abs(column - other) not in (0, row - above) for above, other in enumerate(queens)):
            yield from placements(board, [*queens, column])
