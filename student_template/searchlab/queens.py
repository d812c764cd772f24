"""N queens: one in each row, no two in a column or on a diagonal. Rows and columns count from 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

Columns = tuple[int, ...]
"""The column of each row's queen, from the top."""
Square = tuple[int, int]


@dataclass(frozen=True)
class Queens:
    """For local search: every queen is on the board, and a move takes one elsewhere in its row."""

    size: int

    def __contains__(self, state: object) -> bool:
        lines = range(self.size)
        return isinstance(state, tuple) and len(state) == self.size and all(each in lines for each in state)

    def cost(self, state: Columns) -> float:
        """The number of pairs that attack each other, even through a third queen."""
        pairs = combinations(enumerate(state), 2)
        return len([a for (row, a), (lower, b) in pairs if a == b or abs(a - b) == lower - row])

    def neighbours(self, state: Columns) -> list[Columns]:
        lines = range(self.size)
        return [(*state[:row], to, *state[row + 1 :]) for row in lines for to in lines if to != state[row]]

    def random_state(self, rng: Random) -> Columns:
        return tuple(rng.randrange(self.size) for _ in range(self.size))


class Board:
    """For backtracking: an empty board. No queen may stand on a blocked square, but attacks pass over it."""

    def __init__(self, size: int, blocked: Iterable[Square] = ()) -> None:
        self.size = size
        self.blocked = frozenset(blocked)
        if size < 1:
            raise ValueError(f"a board needs a size of 1 or more, not {size}")
        for square in sorted(self.blocked):
            if not all(0 <= line < size for line in square):
                raise ValueError(f"the blocked square {square} is not on a board of size {size}")

    def allows(self, queens: Sequence[int], column: int) -> bool:
        """Whether the next row's queen may stand in `column`. `queens` are the columns of the rows above."""
        row = distance = len(queens)
        if row >= self.size or not 0 <= column < self.size or (row, column) in self.blocked:
            return False
        for other in queens:
            if other == column or abs(other - column) == distance:
                return False
            distance -= 1
        return True
