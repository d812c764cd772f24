"""What the questions in words share."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from pydantic import Field, model_validator

from grader.kinds.worksheet.question import Options, Question
from grader.kinds.worksheet.stable_random import StableRandom
from grader.scenes import Scene

A = TypeVar("A")


class WordedOptions(Options):
    question: str = Field("", max_length=5_000)
    generator: str | None = None

    needed: ClassVar[frozenset[str]]
    """The keys that an author gives, unless a generator makes the question."""

    @model_validator(mode="after")
    def _written_or_generated(self) -> Self:
        if self.figure:
            raise ValueError("this type of question has no `figure`")
        if self.generator and (both := self.needed & self.model_fields_set):
            raise ValueError(f"give `generator` or `{min(both)}`, not both")
        if self.by_hand and (missing := self.needed - self.model_fields_set):
            raise ValueError(f"the key `{min(missing)}` is missing; add it")
        return self

    @property
    def by_hand(self) -> bool:
        return self.generator is None


@dataclass(frozen=True)
class Worded(Question[A]):
    question: str

    family = "words"

    @classmethod
    def draw(cls, options: Any, rng: StableRandom) -> None:
        return None

    def givens(self) -> dict[str, Any]:
        return {"question": self.question}

    def pictures(self) -> list[Scene]:
        return []
