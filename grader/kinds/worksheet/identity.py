"""Works out which sheet an answers file answers, even when its first line is damaged. It needs the secret."""

import re
from collections.abc import Container, Sequence

from grader.kinds.worksheet.answer_file import text_of
from grader.kinds.worksheet.first_line import (
    PRACTICE,
    UNCONFIRMED,
    VERSION,
    VERSIONS,
    Code,
    Heading,
    folded,
    seed_for,
)
from grader.kinds.worksheet.parsing import Unreadable, quoted
from grader.kinds.worksheet.scoring import verdict_on
from grader.kinds.worksheet.settings import SheetSpec
from grader.kinds.worksheet.sheet import Issue, is_fixed, issue, label_of, sheet_from
from grader.submission import Evidence, KnownSheet, Submission, UnknownSheet

TELLING_ANSWERS = 3
ANOTHER_ASSIGNMENT = "answers a worksheet of another assignment"
CHANGED = UnknownSheet("changed", "answers questions that were changed after the worksheet was issued")
ANOTHER_SECRET = UnknownSheet(
    "other-secret",
    "answers a worksheet that was issued under another course secret",
    "Grade it with that secret, into a folder of its own.",
)


def sheet_of(spec: SheetSpec, secret: str, submission: Submission) -> KnownSheet | UnknownSheet | None:
    """The sheet that a submission answers, or None if it has no file that can be read."""
    try:
        text = text_of(submission.files[spec.file])
    except (KeyError, Unreadable):
        return None
    return identify(spec, secret, text, submission.student)


def identify(spec: SheetSpec, secret: str, text: str, student: str) -> KnownSheet | UnknownSheet:
    code, opening = Code.find(text), Heading.find(text)
    claimants = list(dict.fromkeys([opening.student, student] if opening else [student]))
    if code and (version := code.version_under(secret)):
        return _sealed(spec, secret, version, code, opening, claimants)
    if opening and opening.version in VERSIONS and text.startswith(f"# {opening} {UNCONFIRMED}"):
        return _known(issue(spec, secret, opening.student, opening.version), "none")
    issues = [issue(spec, secret, claimant, version) for claimant in claimants for version in VERSIONS]
    if issued := next((each for each in issues if _has_part_of(each.code, text)), None):
        return _known(issued, "code")
    if code and (unknown := _origin(spec, code, opening)):
        return unknown
    if issued := fitted(issues, text):
        return _known(issued, "answers")
    if is_fixed(spec):
        return _known(issues[0], "shared sheet")
    if not spec.settings.personal:
        return _known(_best(issues, text), "none")
    advice = (
        "Give it back the first line that it was issued with. If the top of their worksheet shows "
        f"{quoted(student)} and this code, the line is: {issue(spec, secret, student).first_line}"
    )
    return UnknownSheet(
        "damaged", "has a missing or damaged first line, so its worksheet is not known", advice
    )


def _known(issued: Issue, evidence: Evidence) -> KnownSheet:
    return KnownSheet(
        issued.code.label, issued.sheet.seed, issued.sheet.digest, issued.opening.student, evidence
    )


def _sealed(
    spec: SheetSpec, secret: str, version: int, code: Code, opening: Heading | None, claimants: list[str]
) -> KnownSheet | UnknownSheet:
    """It seldom draws the questions, which is slow, and so leaves the digest for the marker to check."""
    seed = seed_for(secret, code.label, version)
    owner = next((each for each in claimants if label_of(spec, secret, each, version) == code.label), "")
    if not owner and sheet_from(spec, seed).digest != code.digest:
        return _other_assignment(spec, opening) or CHANGED
    intact = opening is not None and owner == opening.student
    return KnownSheet(code.label, seed, code.digest, owner, "first line" if intact else "code")


def _has_part_of(code: Code, text: str) -> bool:
    """Eight digits of a code are one in four billion, so they show that the rest was there too."""
    return any(part in text.lower() for part in (code.label[:8], code.label[-8:], code.digest, code.seal))


def _origin(spec: SheetSpec, code: Code, opening: Heading | None) -> UnknownSheet | None:
    """Where a code that is whole, but not ours, comes from."""
    if code.version_under(PRACTICE):
        return UnknownSheet("foreign", "answers a practice sheet")
    if opening and opening.version > VERSION:
        return UnknownSheet("foreign", "answers a worksheet from a later release of Tracemark")
    return _other_assignment(spec, opening) or ANOTHER_SECRET


def _other_assignment(spec: SheetSpec, opening: Heading | None) -> UnknownSheet | None:
    if opening is None or opening.assignment.lower() == spec.assignment.name.lower():
        return None
    return UnknownSheet("foreign", f"{ANOTHER_ASSIGNMENT}, {quoted(opening.assignment)}")


def fitted(issues: Sequence[Issue], text: str) -> Issue | None:
    """The one of several sheets that the answers fit.

    Answers to one sheet are seldom right on another, so half of them right is no accident.
    """
    telling, best = _telling(issues, text), _best(issues, text)
    return best if _right(best, text, telling) >= max(TELLING_ANSWERS, len(telling) / 2) else None


def _best(issues: Sequence[Issue], text: str) -> Issue:
    return max(issues, key=lambda each: _right(each, text, each.sheet.questions))


def _telling(issues: Sequence[Issue], text: str) -> list[str]:
    """The questions that are answered, and are not the same on all these sheets."""
    first = issues[0].sheet
    return [
        task
        for task in first.read(text).answers
        if any(each.sheet.questions[task].givens() != first.questions[task].givens() for each in issues)
    ]


def _right(issued: Issue, text: str, tasks: Container[str]) -> int:
    return sum(
        not answer.problem and verdict_on(issued.sheet.questions[task], answer.value).credit == 1
        for task, answer in issued.sheet.read(text).answers.items()
        if task in tasks and not issued.sheet.questions[task].is_prose
    )


def is_anothers(owner: str, student: str) -> bool:
    """Whether two ids differ though they come from one scheme, as s001 and s002 do.

    A course system's ids need not be the ones on the worksheets, and then a difference means nothing.
    """
    return folded(owner) != folded(student) and _scheme(owner) == _scheme(student)


def _scheme(student: str) -> str:
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]+", "a", folded(student)))
