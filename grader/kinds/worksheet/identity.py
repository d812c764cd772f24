"""Works out which sheet an answers file answers, even when its first line is damaged."""

import re
from dataclasses import dataclass
from typing import Literal

from grader.kinds.worksheet.first_line import PRACTICE, VERSION, Code, Heading, folded
from grader.kinds.worksheet.parsing import quoted
from grader.kinds.worksheet.scoring import verdict_on
from grader.kinds.worksheet.settings import SheetSpec
from grader.kinds.worksheet.sheet import Issue, Sheet, issue, seed_of, sheet_from

TELLING_ANSWERS = 3
ANOTHER_ASSIGNMENT = "answers a worksheet of another assignment"
ANOTHER_SECRET = "answers a worksheet that was issued under another course secret"


@dataclass(frozen=True)
class Known:
    sheet: Sheet
    owner: str
    """Whom it was issued to. Empty where that is lost."""
    evidence: Literal["first line", "code", "answers", "shared sheet"]


@dataclass(frozen=True)
class Unknown:
    cause: Literal["changed", "foreign", "damaged"]
    reason: str
    """Completes a sentence that starts with the file's name."""


def identify(spec: SheetSpec, secret: str, text: str, student: str) -> Known | Unknown:
    code, opening = Code.find(text), Heading.find(text)
    claimants = list(dict.fromkeys([opening.student, student] if opening else [student]))
    if code and code.fits(secret):
        return _sealed(spec, secret, code, opening, claimants)
    issues = [issue(spec, secret, claimant) for claimant in claimants]
    if issued := next((each for each in issues if _has_part_of(each.code, text)), None):
        return Known(issued.sheet, issued.opening.student, "code")
    if code and (reason := _origin(spec, code, opening)):
        return Unknown("foreign", reason)
    if issued := next((each for each in issues if _answers_fit(each, text)), None):
        return Known(issued.sheet, issued.opening.student, "answers")
    if not spec.settings.personal:
        return Known(issues[0].sheet, "", "shared sheet")
    return Unknown("damaged", "has a missing or damaged first line, so its worksheet is not known")


def _sealed(
    spec: SheetSpec, secret: str, code: Code, opening: Heading | None, claimants: list[str]
) -> Known | Unknown:
    sheet = sheet_from(spec, code.seed)
    if sheet.digest != code.digest:
        if reason := _other_assignment(spec, opening):
            return Unknown("foreign", reason)
        return Unknown("changed", "answers questions that were changed after the worksheet was issued")
    owner = next((each for each in claimants if seed_of(spec, secret, each) == code.seed), "")
    intact = opening is not None and owner == opening.student
    return Known(sheet, owner, "first line" if intact else "code")


def _has_part_of(code: Code, text: str) -> bool:
    """Eight digits of a code are one in four billion, so they show that the rest was there too."""
    return any(part in text.lower() for part in (code.seed[:8], code.seed[-8:], code.digest, code.seal))


def _origin(spec: SheetSpec, code: Code, opening: Heading | None) -> str:
    """Where a code that is whole, but not ours, comes from."""
    if code.fits(PRACTICE):
        return "answers a practice sheet"
    if sheet_from(spec, code.seed).digest == code.digest:
        return ANOTHER_SECRET
    if opening and opening.version > VERSION:
        return "answers a worksheet from a later release of Tracemark"
    return _other_assignment(spec, opening)


def _other_assignment(spec: SheetSpec, opening: Heading | None) -> str:
    if opening is None or opening.assignment.lower() == spec.assignment.name.lower():
        return ""
    return f"{ANOTHER_ASSIGNMENT}, {quoted(opening.assignment)}"


def _answers_fit(issued: Issue, text: str) -> bool:
    """Answers to one sheet are seldom right on another, so half of them right is no accident."""
    questions, typed = issued.sheet.questions, issued.sheet.read(text).answers
    answers = {task: answer for task, answer in typed.items() if not questions[task].is_prose}
    right = sum(
        not answer.problem and verdict_on(questions[task], answer.value).credit == 1
        for task, answer in answers.items()
    )
    return right >= max(TELLING_ANSWERS, len(answers) / 2)


def is_anothers(owner: str, student: str) -> bool:
    """Whether two ids differ though they come from one scheme, as s001 and s002 do.

    A course system's ids need not be the ones on the worksheets, and then a difference means nothing.
    """
    return folded(owner) != folded(student) and _scheme(owner) == _scheme(student)


def _scheme(student: str) -> str:
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]+", "a", folded(student)))
