"""The little of each student's standing that a course system or a registrar is told."""

from dataclasses import dataclass
from datetime import datetime

from grader.course.contents import Contents
from grader.course.matching import Claim
from grader.course.standing import ClassStanding, Standing
from grader.course.tables import as_text, csv_text
from grader.errors import InputError
from grader.results import Result
from grader.text import number, plural


@dataclass(frozen=True)
class Grade:
    claim: Claim
    assignment: tuple[str, str]
    """Its name and its title."""
    score: float | None
    """None where the mark is held."""
    max_score: float
    handed_in: bool
    earned: bool
    """False for the zero of someone whose work is missing or could not be opened."""
    comment: str
    is_known_draft: bool = False
    charged_from: datetime | None = None
    """The due time, if a late penalty was taken."""
    known_time: datetime | None = None
    """When the work came, by the Moodle worksheet that was the roster."""
    uncharged_after: datetime | None = None
    """The due time, if late work costs marks and it is not known when this came."""
    roster_id: str = ""


def grades_of(standing: ClassStanding) -> list[Grade]:
    if not standing.standings:
        raise InputError(f"{standing.contents.folder.path}: every student has been taken out.")
    return [_grade(each, standing.contents) for each in standing.standings]


def _grade(standing: Standing, contents: Contents) -> Grade:
    result, member, rules = standing.result, standing.student.member, contents.rules
    is_moodle = contents.roster and contents.roster.system == "moodle"
    is_untimed = not standing.student.submitted_at and all(each.task for each in result.overrides)
    codes = {task.failure and task.failure.code for task in result.tasks}
    unopened = codes in ({"refused"}, {"no-file"}) and not any(task.by_hand for task in result.tasks)
    return Grade(
        Claim(result.student, result.name, result.origin),
        (result.assignment, result.title),
        result.score,
        result.max_score,
        result.handed_in,
        earned=bool(result.overrides) or (result.handed_in and not unopened),
        comment=_comment(result),
        is_known_draft=bool(member and member.is_draft),
        charged_from=result.lateness.due if result.lateness and result.lateness.penalty else None,
        known_time=member.submitted_at if member and is_moodle else None,
        uncharged_after=rules.local(rules.due) if rules and rules.percent(1) and is_untimed else None,
        roster_id=member.student if member else "",
    )


def _comment(result: Result) -> str:
    """Why the grade is not the raw mark."""
    parts = [
        f"{each.task or 'total'} set to {number(each.score)} ({each.reason})" for each in result.overrides
    ]
    if result.lateness and result.lateness.penalty:
        parts.append(f"{plural(result.lateness.days, 'day')} late (-{number(result.lateness.penalty)})")
    return "; ".join(parts)


def plain_table(grades: list[Grade]) -> bytes:
    """A row for each student, for a registrar."""
    rows = (
        (
            as_text(each.roster_id or each.claim.student),
            as_text(each.claim.name),
            "" if each.score is None else number(round(each.score, 2)),
            number(each.max_score),
            "held" if each.score is None else "final" if each.handed_in or each.earned else "not handed in",
        )
        for each in grades
    )
    header = ("student", "name", "score", "max_score", "status")
    return csv_text([header, *rows]).encode("utf-8-sig", errors="backslashreplace")
