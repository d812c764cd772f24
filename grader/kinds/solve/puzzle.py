"""What the `solve` kind needs to know of a puzzle."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from grader.kinds.solve.survey import Survey
from grader.scenes import BoardPicture

Cell = tuple[int, int]


@dataclass(frozen=True)
class Breach:
    """How an answer breaks the puzzle's rules."""

    code: str
    fact: str
    hint: str
    cells: tuple[Cell, ...] = ()


class Puzzle(ABC):
    name: ClassVar[str]
    """Its name in the harness and in a task's options."""
    rule: ClassVar[str]
    """What a solution is."""

    @property
    @abstractmethod
    def survey(self) -> Survey: ...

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
        """None if the answer, which may be anything at all, is a solution."""

    @abstractmethod
    def picture(self, answer: Any) -> BoardPicture:
        """With the answer filled in, if it has the right shape."""

    @abstractmethod
    def source(self) -> tuple[str, str]:
        """An import line, and the expression that makes the puzzle."""


def is_integers(value: Any, length: int) -> bool:
    return isinstance(value, list | tuple) and len(value) == length and all(map(is_integer, value))


def is_integer(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())
