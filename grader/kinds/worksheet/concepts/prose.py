"""A question that is answered in the student's own words, and marked by a person."""

from dataclasses import dataclass
from typing import Self

from grader.errors import GraderError
from grader.kinds.worksheet.concepts.base import Worded, WordedOptions
from grader.kinds.worksheet.question import AnswerBox, Credit
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.conventions import Conventions
from grader.scenes import Scene


class ProseOptions(WordedOptions):
    generator: None = None

    needed = frozenset({"question"})


@dataclass(frozen=True)
class ProseQuestion(Worded[str]):
    options = ProseOptions
    reader = "prose"
    answer_format = "Your own words."
    marking = "A person reads and marks it."
    is_prose = True

    @classmethod
    def pose(cls, figure: None, options: ProseOptions, conventions: Conventions, rng: StableRandom) -> Self:
        return cls(options.question)

    def prompt(self) -> str:
        return self.question

    def entry(self) -> AnswerBox:
        return AnswerBox("prose")

    def read(self, text: str) -> str:
        return text

    def solution(self) -> str:
        return "(marked by hand)"

    def judge(self, answer: str) -> Credit:
        raise GraderError("an answer in prose is marked by hand")

    def working(self, answer: str | None) -> list[Scene]:
        return []
