"""A question whose answer is one number: the author's own, or a count for a branching factor and a depth."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field

from grader.kinds.worksheet.concepts.base import Worded, WordedOptions
from grader.kinds.worksheet.fractional import FORM, leeway, written
from grader.kinds.worksheet.parsing import Unreadable, value, values
from grader.kinds.worksheet.question import AnswerBox, Band, Credit
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.conventions import Conventions
from grader.scenes import Scene, Table

LABELS = {"answer": "answer"}
THOUSANDS = re.compile(r"(?<=\d)[, ](?=\d{3}\b)")
Generator = Literal["breadth-first-nodes", "iterative-deepening-nodes", "alpha-beta-best-leaves"]


class Count(NamedTuple):
    question: str
    answer: float
    why: str


def _search_tree(b: int, d: int) -> str:
    return (
        f"Every node of a tree has {b} children. The root is at depth 0, and the only goal is the last node "
        f"at depth {d}. A node is tested for the goal when it is generated."
    )


def _breadth_first(b: int, d: int) -> Count:
    levels = [b**depth for depth in range(1, d + 1)]
    return Count(
        f"{_search_tree(b, d)} How many nodes does breadth-first search generate, not counting the root?",
        sum(levels),
        f"It generates each level from 1 to {d} once: {' + '.join(map(str, levels))} = {sum(levels)}.",
    )


def _iterative_deepening(b: int, d: int) -> Count:
    terms = [(d + 1 - depth, b**depth) for depth in range(1, d + 1)]
    total = sum(passes * nodes for passes, nodes in terms)
    return Count(
        f"{_search_tree(b, d)} How many nodes does iterative deepening generate over all its passes, "
        "with the limits 1, 2 and so on, never counting the root?",
        total,
        "Each pass that reaches a level generates it again: "
        f"{' + '.join(f'{passes} × {nodes}' for passes, nodes in terms)} = {total}.",
    )


def _alpha_beta(b: int, d: int) -> Count:
    up, down = (d + 1) // 2, d // 2
    total = b**up + b**down - 1
    return Count(
        f"MAX and MIN take turns in a game tree in which every inner node has {b} children and every "
        f"leaf is at depth {d}. How many leaves does alpha-beta read at best, when the best move "
        "always comes first?",
        total,
        f"It reads b^⌈d/2⌉ + b^⌊d/2⌋ − 1 leaves: {b**up} + {b**down} − 1 = {total}.",
    )


COUNTS: dict[Generator, Callable[[int, int], Count]] = {
    "breadth-first-nodes": _breadth_first,
    "iterative-deepening-nodes": _iterative_deepening,
    "alpha-beta-best-leaves": _alpha_beta,
}


def _small(band: tuple[int, int]) -> tuple[int, int]:
    if not 2 <= band[0] <= band[1] <= 10:
        raise ValueError("give two numbers from 2 to 10")
    return band


def _fraction(given: Any) -> Any:
    """An answer may be too large for a leaf, so it has no limit."""
    try:
        return value(given) if isinstance(given, str) else given
    except Unreadable as error:
        raise ValueError('give a number, like 4, 4.5 or "9/2"') from error


class NumberOptions(WordedOptions):
    generator: Generator | None = None
    branching: Annotated[Band, AfterValidator(_small)] = (2, 6)
    depth: Annotated[Band, AfterValidator(_small)] = (3, 5)
    answer: Annotated[float, BeforeValidator(_fraction)] = Field(0, allow_inf_nan=False)
    tolerance: float = Field(0, ge=0, allow_inf_nan=False)
    why: str = ""

    needed = frozenset({"question", "answer"})


@dataclass(frozen=True)
class NumberQuestion(Worded[float]):
    answer: float
    why: str
    tolerance: float = 0
    is_count: bool = False
    """If so, `1,110` can only be a number with its thousands set apart."""

    options = NumberOptions
    reader = "number"
    answer_format = "A number."

    @classmethod
    def pose(cls, figure: None, options: NumberOptions, conventions: Conventions, rng: StableRandom) -> Self:
        if options.generator is None:
            return cls(options.question, options.answer, options.why, options.tolerance)
        count = COUNTS[options.generator](rng.between(*options.branching), rng.between(*options.depth))
        return cls(*count, is_count=True)

    def prompt(self) -> str:
        if self.tolerance:
            return f"{self.question} Your answer may be off by {written(self.tolerance)}."
        return self.question if self.is_count else f"{self.question} {FORM}"

    def entry(self) -> AnswerBox:
        return AnswerBox(spellings=LABELS, is_count=self.is_count)

    def read(self, text: str) -> float:
        return values(THOUSANDS.sub("", text) if self.is_count else text, LABELS)["answer"]

    def solution(self) -> str:
        return written(self.answer)

    @property
    def _leeway(self) -> float:
        return self.tolerance + 1e-9 if self.tolerance else leeway(self.answer)

    def judge(self, answer: float) -> Credit:
        fact = f"The answer is {self.solution()}, not {written(answer)}. {self.why}".strip()
        return Credit(abs(answer - self.answer) <= self._leeway, fact)

    def working(self, answer: float | None) -> list[Scene]:
        return [Table(header=["Why"], rows=[[self.why]])] if self.why else []

    def self_check(self) -> dict[str, Any]:
        return {"values": [[("answer", repr(self.answer), self._leeway)]]}
