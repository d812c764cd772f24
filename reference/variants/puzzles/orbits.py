"""A state is the set of all a board's images, and shows a different one of them as time goes on."""

from itertools import count
from typing import Any

Board = frozenset[int]
Orbit = frozenset[Board]

CELLS = [(row, place) for row in range(5) for place in range(row + 1)]
JUMPS = [
    [CELLS.index((row + step * down, place + step * across)) for step in range(3)]
    for row, place in CELLS
    for down, across in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)]
    if (row + 2 * down, place + 2 * across) in CELLS
]
TURN = [CELLS.index((4 - place, row - place)) for row, place in CELLS]
FLIP = [CELLS.index((row, row - place)) for row, place in CELLS]


def orbit(board: Board) -> Orbit:
    boards = [board]
    for change in (TURN, TURN, FLIP, TURN, TURN):
        boards.append(frozenset(change[peg] for peg in boards[-1]))
    return frozenset(boards)


class SymmetricPegs:
    def __init__(self, pegs: tuple[int, ...]) -> None:
        self.start, self.calls = orbit(frozenset(pegs)), count()

    def position(self, state: Orbit) -> Board:
        return list(state)[next(self.calls) % len(state)]

    def is_goal(self, state: Orbit) -> bool:
        return len(self.position(state)) == 1

    def successors(self, state: Orbit) -> list[tuple[Orbit, float]]:
        pegs = self.position(state)
        return [(orbit(pegs ^ {a, b, c}), 1) for a, b, c in JUMPS if pegs & {a, b, c} == {a, b}]


def breadth_first(problem: Any) -> list[Any] | None:
    """A whole depth at a time, with no queue."""
    layer, seen = {problem.start: [problem.start]}, {problem.start}
    while layer:
        if goals := [state for state in layer if problem.is_goal(state)]:
            return layer[goals[-1]]
        steps = [(path, after) for state, path in layer.items() for after, _ in problem.successors(state)]
        layer = {after: [*path, after] for path, after in steps if after not in seen}
        seen.update(layer)
    return None
