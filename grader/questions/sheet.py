"""From a seed to one student's questions."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.errors import InputError
from grader.questions.answer_file import AnswerFile, read_answers
from grader.questions.blueprint import Blueprint, Slot
from grader.questions.dice import Dice
from grader.questions.first_line import PRACTICE, Code, Opening, first_line, seed_for
from grader.questions.question import Question, Unsuitable
from grader.text import listing

ATTEMPTS = 20_000


@dataclass(frozen=True)
class Sheet:
    seed: str
    digest: str
    questions: dict[str, Question[Any]]
    """By task id, in the assignment's order."""

    def read(self, text: str) -> AnswerFile:
        return read_answers(text, {task: question.read for task, question in self.questions.items()})


@dataclass(frozen=True)
class Issue:
    """A sheet as it is handed to one student."""

    sheet: Sheet
    opening: Opening
    code: Code

    @property
    def first_line(self) -> str:
        return first_line(self.opening, self.code)

    def answers_file(self, answers: Mapping[str, str]) -> str:
        lines = [f"{task}: {answers.get(task, '')}".rstrip() for task in self.sheet.questions]
        return "\n".join([self.first_line, *lines]) + "\n"


def seed_of(blueprint: Blueprint, secret: str, student: str) -> str:
    personal = blueprint.settings.personal or secret == PRACTICE
    return seed_for(secret, blueprint.assignment.name, student if personal else "")


def issue(blueprint: Blueprint, secret: str, student: str) -> Issue:
    sheet = sheet_from(blueprint, seed_of(blueprint, secret, student))
    code = Code.sealed(secret, sheet.seed, sheet.digest)
    return Issue(sheet, Opening(blueprint.assignment.name, student), code)


def sheet_from(blueprint: Blueprint, seed: str) -> Sheet:
    posed: dict[str, Question[Any]] = {}
    givens = {}
    for group in blueprint.groups:
        for slot, question in zip(group, _posed(blueprint, group, seed), strict=True):
            posed[slot.task.id] = question
            givens[slot.task.id] = [slot.options.type, question.givens()]
    digest = hashlib.sha256(json.dumps([seed, givens], sort_keys=True).encode()).hexdigest()[:8]
    return Sheet(seed, digest, {task.id: posed[task.id] for task in blueprint.assignment.tasks})


def _posed(blueprint: Blueprint, group: list[Slot], seed: str) -> list[Question[Any]]:
    """Draws figures until one suits every question about it."""
    first = group[0]
    dice = Dice(seed, first.task.id)
    where = f"{blueprint.assignment.source}, task {listing(f'`{slot.task.id}`' for slot in group)}"
    for _ in range(ATTEMPTS):
        try:
            figure = first.type.draw(first.options, dice)
            questions = []
            for slot in group:
                question = slot.type.pose(figure, slot.options, blueprint.assignment.conventions, dice)
                if not (first.options.by_hand or question.is_fair(slot.options)):
                    break
                questions.append(question)
            else:
                return questions
        except Unsuitable as error:
            if first.options.by_hand:
                raise InputError(f"{where}: {error}.") from error
    raise InputError(
        f"{where}: none of {ATTEMPTS:,} random figures made a fair question. "
        "Choose another size, widen the band, drop `hard`, or ask fewer questions about one figure."
    )
