"""A nonogram as a local search problem, put together from your own three functions.

A grid is a tuple of rows such as "##..#". A clue gives the lengths of a line's blocks in order: (2, 1).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

Grid = tuple[str, ...]
Clue = tuple[int, ...]
Clues = tuple[Clue, ...]

SLIDES_A_ROW = 30


def clues(text: str) -> Clues:
    """`1 2 / 0 / 3` is ((1, 2), (), (3,))."""
    lines = [line.replace(",", " ").split() for line in text.split("/")]
    if not all(word.isdecimal() for line in lines for word in line):
        raise ValueError(f"cannot read the clues {text!r}; write them as `1 2 / 0 / 3`")
    return tuple(tuple(length for length in map(int, line) if length) for line in lines)


@dataclass
class Nonogram:
    rows: Clues
    columns: Clues
    start: Callable[[Clues, int], Grid]
    moves: Callable[[Grid], Iterable[Grid]]
    violations: Callable[[Grid, Clues], int]

    def cost(self, state: Grid) -> float:
        return self.violations(state, self.columns)

    def neighbours(self, state: Grid) -> list[Grid]:
        return sorted(map(_grid, self.moves(state)))

    def random_state(self, rng: Random) -> Grid:
        """The starting grid after many random slides."""
        state = _grid(self.start(self.rows, len(self.columns)))
        for _ in range(SLIDES_A_ROW * len(self.rows)):
            state = rng.choice([state, *self.neighbours(state)])
        return state


def _grid(rows: Iterable[Iterable[str]]) -> Grid:
    return tuple(map("".join, rows))
