"""What the `solve` kind needs to know of a puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from grader.scenes import BoardPicture

Cell = tuple[int, int]
MOST_POSITIONS = 500_000
Choices = Sequence[Mapping[int, int]]
"""For each variable in turn, what each of its values uses up, as bits. Nothing may be used twice."""


class SearchTree(NamedTuple):
    solutions: int
    first: tuple[int, ...] | None
    """The values of one solution."""
    positions: int
    """In the whole search tree. It does not depend on the order in which values are tried."""
    unluckiest: int
    """The positions up to the first solution, when every dead end is tried before a value that works."""


def surveyed(choices: Choices, used: int = 0) -> SearchTree:
    """Searches the whole tree by plain backtracking. Raises ValueError if the tree is too large."""
    solutions = positions = 0
    first = None
    values = [0] * len(choices)

    def search(depth: int, used: int) -> int:
        """The most positions that a search from here can examine before it finds a solution or gives up."""
        nonlocal solutions, positions, first
        positions += 1
        if positions > MOST_POSITIONS:
            raise ValueError(f"backtracking takes more than the limit of {MOST_POSITIONS:,} positions here")
        if depth == len(choices):
            solutions += 1
            first = first or tuple(values)
            return 1
        dead_ends = longest_success = 0
        for value, uses in choices[depth].items():
            if not used & uses:
                values[depth], before = value, solutions
                work = search(depth + 1, used | uses)
                if solutions > before:
                    longest_success = max(longest_success, work)
                else:
                    dead_ends += work
        return 1 + dead_ends + longest_success

    unluckiest = search(0, used)
    return SearchTree(solutions, first, positions, unluckiest)


@dataclass(frozen=True)
class Breach:
    """How an answer breaks the puzzle's rules."""

    code: str
    fact: str
    hint: str
    cells: tuple[Cell, ...] = ()


class ConstraintPuzzle(ABC):
    name: ClassVar[str]
    """Its name in the harness and in a task's options."""
    rule: ClassVar[str]
    """What a solution is."""

    @property
    @abstractmethod
    def survey(self) -> SearchTree: ...

    @property
    @abstractmethod
    def arguments(self) -> tuple[Any, ...]:
        """What the harness makes the puzzle from."""

    @property
    @abstractmethod
    def variables(self) -> int: ...

    @property
    @abstractmethod
    def solution(self) -> Any:
        """One right answer, or None."""

    @abstractmethod
    def breach(self, answer: Any) -> Breach | None:
        """The first rule that an answer breaks.

        None if the answer, which may be anything at all, is a solution.
        """

    @abstractmethod
    def simpler(self) -> Iterator["ConstraintPuzzle"]:
        """Puzzles with less to decide, the simplest first."""

    @abstractmethod
    def picture(self, answer: Any) -> BoardPicture:
        """The puzzle with the answer filled in, if it has the right shape."""

    @abstractmethod
    def source(self) -> tuple[str, str]:
        """An import line, and the expression that makes the puzzle."""


def is_integers(value: Any, length: int) -> bool:
    return isinstance(value, list | tuple) and len(value) == length and all(map(is_integer, value))


def is_integer(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())
