"""What a problem and a game offer to a search."""

from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar

S = TypeVar("S", bound=Hashable)
M = TypeVar("M")

Path = list[S]
Heuristic = Callable[[S], float]


class Problem(Protocol[S]):
    start: S

    def is_goal(self, state: S) -> bool: ...

    def successors(self, state: S) -> list[tuple[S, float]]:
        """Each next state with the cost of the step to it, in a fixed order."""
        ...


class Game(Protocol[S, M]):
    start: S

    def max_to_move(self, state: S) -> bool: ...

    def moves(self, state: S) -> list[M]: ...

    def play(self, state: S, move: M) -> S: ...

    def is_over(self, state: S) -> bool: ...

    def utility(self, state: S) -> float:
        """What a finished game is worth to MAX."""
        ...
