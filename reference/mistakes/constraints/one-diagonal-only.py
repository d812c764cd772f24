"""Your code checks the diagonals that run one way, and not those that run the other way.

Hint: In how many directions does a queen attack the row below it?
"""

from collections.abc import Iterator

from searchlab.queens import Board


def placements(board: Board, queens: list[int]) -> Iterator[list[int]]:
    row = len(queens)
    if row == board.size:
        yield queens
        return
    for column in range(board.size):
        attacked = any(column - other in (0, row - above) for above, other in enumerate(queens))
        if not attacked and (row, column) not in board.blocked:
            yield from placements(board, [*queens, column])
