"""The little of each result.json that a course system is told."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from grader.course.folder import Folder
from grader.course.matching import Claim
from grader.errors import InputError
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
    comment: str
    report: Path


def read_grades(path: Path) -> list[Grade]:
    folder = Folder(path)
    record = folder.read_record() if path.is_dir() else None
    if record and not record.finished:
        raise InputError(
            f"{path}: grading is under way or was cut short; let `tracemark grade` finish first."
        )
    listed = record.students if record else []
    students = listed or sorted(file.parent.name for file in folder.students.glob("*/result.json"))
    if not students:
        raise InputError(
            f"{path}: holds no results; give the folder that `tracemark grade` wrote with --out."
        )
    grades = [_grade(_result(folder.result(student)), folder.report(student)) for student in students]
    if len({grade.assignment[0] for grade in grades}) > 1:
        raise InputError(f"{path}: holds results of several assignments; grade each into its own folder.")
    return grades


def _result(path: Path) -> Result:
    try:
        return Result.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError) as error:
        raise InputError(
            f"{path}: missing, damaged or from a later Tracemark; run `tracemark grade` again."
        ) from error


def _grade(result: Result, report: Path) -> Grade:
    unopened = {task.failure and task.failure.code for task in result.tasks} in ({"refused"}, {"no-file"})
    return Grade(
        Claim(result.student, result.name, result.origin),
        (result.assignment, result.title),
        result.score,
        result.max_score,
        result.handed_in,
        earned=bool(result.overrides) or (result.handed_in and not unopened),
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
