"""Six puzzles to write as search problems. Replace each `raise NotImplementedError` with your code.

Each class needs:

    start                the first state, set in `__init__`
    is_goal(state)       whether the puzzle is solved
    successors(state)    a list of (next state, cost), with every legal move and no other
    position(state)      the state in the handout's notation

A state may be anything hashable, as long as two states are equal just when they are the same position.
If your states are not written as the handout writes positions, change `position` to translate them.
To see what a model does, try `print(outline(Jugs(3, 4, 5)))`, with `from searchlab.outline import outline`.
"""

from typing import Any

from searchlab.protocols import Path, Problem, S

State = Any
Names = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]
Rows = tuple[tuple[int, ...], ...]


class FoxGooseWheat:
    """The farmer takes the cargo over the river, and never leaves anything with what it eats."""

    start: State

    def __init__(self, cargo: Names, eats: Pairs, seats: int) -> None:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[tuple[State, float]]:
        raise NotImplementedError

    def position(self, state: State) -> Any:
        """The set of all that is on the near bank, such as {"farmer", "goose"}."""
        return state


class RiverCrossing:
    """Everyone crosses the river, and two who quarrel are never alone together."""

    start: State

    def __init__(self, people: Names, quarrels: Pairs, seats: int) -> None:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[tuple[State, float]]:
        raise NotImplementedError

    def position(self, state: State) -> Any:
        """The set of all that is on the near bank, such as {"boat", "baron", "serf"}."""
        return state


class Jugs:
    """Measure `wanted` litres in all. A move costs the litres that it pours away."""

    start: State

    def __init__(self, first: int, second: int, wanted: int) -> None:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[tuple[State, float]]:
        raise NotImplementedError

    def position(self, state: State) -> Any:
        """The litres in the first jug and in the second, such as (3, 1)."""
        return state


class Mancala:
    """Sow stones round a ring until all are in the bank."""

    start: State

    def __init__(self, holes: tuple[int, ...]) -> None:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[tuple[State, float]]:
        raise NotImplementedError

    def position(self, state: State) -> Any:
        """The stones in each hole, without the bank, such as (0, 2, 1, 1, 1)."""
        return state


class Pegs:
    """Jump pegs on a triangle of 15 holes until one is left."""

    start: State

    def __init__(self, pegs: tuple[int, ...]) -> None:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[tuple[State, float]]:
        raise NotImplementedError

    def position(self, state: State) -> Any:
        """The set of holes that have a peg, such as {0, 1, 7}."""
        return state


class SymmetricPegs:
    """The same, with one state for all rotations and reflections of a board."""

    start: State

    def __init__(self, pegs: tuple[int, ...]) -> None:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[tuple[State, float]]:
        raise NotImplementedError

    def position(self, state: State) -> Any:
        """The set of holes that have a peg, on any one of the boards that the state stands for."""
        return state


class Sliding:
    """Slide tiles into the blank, 0. A move costs 1, or the tile's number if `heavy`."""

    start: State

    def __init__(self, rows: Rows, goal: Rows, heavy: bool) -> None:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[tuple[State, float]]:
        raise NotImplementedError

    def position(self, state: State) -> Any:
        """The rows of tiles, such as ((1, 2), (3, 0))."""
        return state


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    """The states of a solution with the fewest moves, from the start to a goal, or None if there is none."""
    raise NotImplementedError
