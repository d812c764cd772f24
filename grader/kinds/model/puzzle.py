"""What the rules of a puzzle provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from grader.kinds.model.graph import Position, PositionGraph
from grader.runtime.harnesses.model import explore

MOST_POSITIONS = 20_000

Cells = list[list[str | None]]
Parameters = tuple[Any, ...]


class Move(NamedTuple):
    position: Position
    words: str = ""
    cost: float = 1


class Puzzle(ABC):
    """A Problem whose states are positions. It takes the same arguments as the student's class."""

    start: Position
    rule: ClassVar[str] = "A model offers every legal move and no other, each at its cost."
    goal: ClassVar[str] = "`is_goal` is true at the goals and nowhere else."
    examples: ClassVar[Sequence[Parameters]] = ()
    """Small cases that tell the well-known mistakes apart."""
    unordered = False
    """Whether a position is a set. It is then held as a sorted tuple."""
    whole = True
    """False where there are too many positions to explore. Every move must then cost something."""
    symmetries = 1
    """The most positions that can share a `key`."""

    @abstractmethod
    def is_goal(self, position: Position) -> bool: ...

    @abstractmethod
    def moves(self, position: Position) -> Iterable[Move]: ...

    def key(self, position: Position) -> Position:
        """The one that stands for all positions that count as the same. It may be handed anything."""
        return position

    def objection(self, before: Position, after: Position) -> str:
        """What is illegal about a move, if that can be said. `after` may be anything."""
        return ""

    def cells(self, position: Position) -> Cells:
        """A picture of the position. Empty if there is none, or if this is no position."""
        return []

    def simpler(self) -> Iterable[Parameters]:
        """Arguments that may give a smaller puzzle."""
        return ()

    def successors(self, position: Position) -> list[tuple[Position, float]]:
        return [(self.key(move.position), move.cost) for move in self.moves(position)]

    def move_to(self, before: Position, key: Position) -> Move:
        """The cheapest legal move to a position with this key."""
        moves = (move for move in self.moves(before) if self.key(move.position) == key)
        return min(moves, key=lambda move: move.cost)

    def written(self, position: Position) -> str:
        """In the handout's notation."""
        is_set = self.unordered and isinstance(position, tuple)
        return (f"{{{', '.join(map(repr, position))}}}" if is_set else repr(position))[:200]

    @cached_property
    def graph(self) -> PositionGraph:
        """Of keys. Raises ValueError."""
        found: dict[str, Any] = {}
        explore(self, self.unordered, self.whole, MOST_POSITIONS, found)
        if len(found["positions"]) > MOST_POSITIONS:
            raise ValueError(f"the puzzle has more than the limit of {MOST_POSITIONS:,} positions")
        return PositionGraph(found["positions"], frozenset(found["goals"]), found["moves"])


class Recorded(Puzzle):
    """An author's own puzzle, whose rules are whatever the reference does."""

    def __init__(self, graph: PositionGraph, unordered: bool) -> None:
        self.graph, self.unordered, self.start = graph, unordered, graph.positions[0]

    def is_goal(self, position: Position) -> bool:
        return self.graph.nodes[position] in self.graph.goals

    def moves(self, position: Position) -> Iterable[Move]:
        steps = self.graph.moves.get(self.graph.nodes[position], {})
        return [Move(self.graph.positions[node], cost=cost) for node, cost in steps.items()]


def are_counts(values: Any, length: int) -> bool:
    """Whether this is a tuple of so many whole numbers, none negative."""
    fits = isinstance(values, tuple) and len(values) == length
    return fits and all(type(value) is int and value >= 0 for value in values)
