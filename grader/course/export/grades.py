"""The little of each result.json that a course system is told."""

from dataclasses import dataclass
from pathlib import Path

from grader.course.folder import Folder
from grader.course.graded import read_results
from grader.course.matching import Claim
from grader.results import Result
from grader.text import number, plural


@dataclass(frozen=True)
class Grade:
    claim: Claim
    assignment: tuple[str, str]
    """Its name and its title."""
    score: float | None
    max_score: float
    handed_in: bool
    earned: bool
    """False for the zero of someone whose work is missing or could not be opened."""
    pending: bool
    """Whether it has no score because a task is still to be marked by hand."""
    comment: str
    report: Path


def read_grades(path: Path) -> list[Grade]:
    return [grade_of(result, Folder(path).report(result.student)) for result in read_results(path)]


def grade_of(result: Result, report: Path) -> Grade:
    codes = {task.failure and task.failure.code for task in result.tasks}
    unopened = codes in ({"refused"}, {"no-file"}) and not any(task.by_hand for task in result.tasks)
    return Grade(
        Claim(result.student, result.name, result.origin),
        (result.assignment, result.title),
        result.score,
        result.max_score,
        result.handed_in,
        earned=bool(result.overrides) or (result.handed_in and not unopened),
        pending=result.score is None
        and not result.has_fault
        and any(task.status == "pending" for task in result.tasks),
        comment=_comment(result),
        report=report,
    )


def _comment(result: Result) -> str:
    """Why the grade is not the raw mark."""
    parts = [
        f"{each.task or 'total'} set to {number(each.score)} ({each.reason})" for each in result.overrides
    ]
    if result.lateness and result.lateness.penalty:
        parts.append(f"{plural(result.lateness.days, 'day')} late (-{number(result.lateness.penalty)})")
    return "; ".join(parts)
