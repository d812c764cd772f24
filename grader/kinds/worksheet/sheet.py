"""From a seed to one student's questions."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.errors import InputError
from grader.kinds.worksheet.answer_file import AnswerFile, read_answers
from grader.kinds.worksheet.first_line import (
    PRACTICE,
    VERSION,
    Code,
    Heading,
    first_line,
    label_for,
    seed_for,
)
from grader.kinds.worksheet.question import Impossible, Question, Unsuitable
from grader.kinds.worksheet.settings import SheetSpec, Slot
from grader.kinds.worksheet.stable_random import StableRandom
from grader.text import listing

ATTEMPTS = 20_000
TRIAL_SHEETS = 30


@dataclass(frozen=True)
class Sheet:
    seed: str
    digest: str
    questions: dict[str, Question[Any]]
    """By task id, in the assignment's order."""

    def read(self, text: str) -> AnswerFile:
        prose = [task for task, question in self.questions.items() if question.is_prose]
        return read_answers(text, {task: question.read for task, question in self.questions.items()}, prose)

    def complaints(self, read: AnswerFile) -> dict[str, str]:
        """By question, why an answer cannot be marked, or can be only in part."""
        found = {}
        for task, answer in read.answers.items():
            if answer.problem:
                found[task] = f"`{task}` cannot be marked: {answer.problem}."
            elif caution := self.questions[task].caution(answer.value):
                found[task] = f"`{task}` can be marked only in part: {caution}."
        return found


@dataclass(frozen=True)
class Issue:
    """A sheet as it is handed to one student."""

    sheet: Sheet
    opening: Heading
    code: Code

    @property
    def first_line(self) -> str:
        return first_line(self.opening, self.code)

    def answers_file(self, answers: Mapping[str, str], first: str = "") -> str:
        lines = [f"{task}: {answers.get(task, '')}".rstrip() for task in self.sheet.questions]
        return "\n".join([first or self.first_line, *lines]) + "\n"


def label_of(spec: SheetSpec, secret: str, student: str, version: int) -> str:
    personal = spec.settings.personal or secret == PRACTICE
    return label_for(secret, spec.assignment.name, student if personal else "", version)


def issue(spec: SheetSpec, secret: str, student: str, version: int = VERSION) -> Issue:
    label = label_of(spec, secret, student, version)
    sheet = sheet_from(spec, seed_for(secret, label, version))
    code = Code.sealed(secret, label, sheet.digest, version)
    return Issue(sheet, Heading(spec.assignment.name, student, version), code)


def sheet_from(spec: SheetSpec, seed: str) -> Sheet:
    posed: dict[str, Question[Any]] = {}
    givens = {}
    for group in spec.groups:
        for slot, question in zip(group, _posed(spec, group, seed), strict=True):
            posed[slot.task.id] = question
            givens[slot.task.id] = [slot.options.type, question.givens()]
    digest = hashlib.sha256(json.dumps([seed, givens], sort_keys=True).encode()).hexdigest()[:8]
    return Sheet(seed, digest, {task.id: posed[task.id] for task in spec.assignment.tasks})


def is_fixed(spec: SheetSpec) -> bool:
    """Whether the author left nothing to chance, so that every sheet is the same under any secret."""
    if not all(group[0].options.by_hand for group in spec.groups):
        return False
    sheets = (sheet_from(spec, str(seed)) for seed in range(TRIAL_SHEETS))
    first, *others = ([question.givens() for question in sheet.questions.values()] for sheet in sheets)
    return all(other == first for other in others)


def _posed(spec: SheetSpec, group: list[Slot], seed: str) -> list[Question[Any]]:
    """Draws figures until one suits every question about it."""
    first = group[0]
    rng = StableRandom(seed, first.task.id)
    where = f"{spec.assignment.source}, task {listing(f'`{slot.task.id}`' for slot in group)}"
    for _ in range(ATTEMPTS):
        try:
            figure = first.type.draw(first.options, rng)
            questions = []
            for slot in group:
                question = slot.type.pose(figure, slot.options, spec.assignment.conventions, rng)
                if not (first.options.by_hand or question.is_fair(slot.options)):
                    break
                questions.append(question)
            else:
                return questions
        except Unsuitable as error:
            if first.options.by_hand or isinstance(error, Impossible):
                raise InputError(f"{where}: {error}.") from error
    raise InputError(
        f"{where}: none of {ATTEMPTS:,} random figures made a fair question. "
        "Choose another size, widen the band, drop `hard`, or ask fewer questions about one figure."
    )
