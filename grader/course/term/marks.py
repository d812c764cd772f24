"""A term's marks: a row for each student and assignment, after slip days, and the totals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from grader.course.export.grades import Grade, grades_of
from grader.course.folder import Folder
from grader.course.lateness import LateRules
from grader.course.matching import Claim
from grader.course.roster import read_roster
from grader.course.standing import ClassStanding
from grader.course.term.joining import Person, joined
from grader.course.term.settings import Category, Part, Term

NEVER = datetime.max.replace(tzinfo=UTC)
TAKEN_OUT = "taken out"


@dataclass(frozen=True)
class Mark:
    grade: Grade
    days_late: int
    penalty: float
    mistakes: tuple[str, ...]
    is_in_doubt: bool
    """Whether it is held for more than a marker, so that even its lateness is not known."""


@dataclass(frozen=True)
class Graded:
    """One assignment of the term."""

    label: str
    part: Part
    category: Category
    folder: Folder
    rules: LateRules | None
    sample: Grade
    marks: dict[str, Mark] = field(default_factory=dict)
    """By the student's id in the term."""
    doubts: dict[str, str] = field(default_factory=dict)
    """Why a student who has no mark gets no 0 either."""


@dataclass(frozen=True)
class Book:
    term: Term
    assignments: list[Graded]
    """In order of due date."""
    names: dict[str, str]
    marks: pd.DataFrame
    """Indexed by student and assignment. A score that is not known yet is NaN."""
    totals: pd.DataFrame
    """Indexed by student: a percentage for each category."""
    overall: "pd.Series[float]"


def read_book(term: Term, home: Path, standing_of: Callable[[Folder], ClassStanding]) -> Book:
    roster = read_roster(home / term.roster) if term.roster else None
    parts = [(category, part) for category in term.categories for part in category.assignments]
    labels = [Path(part.folder).name for _, part in parts]
    assignments, found, claims = [], [], []
    for label, (category, part) in zip(labels, parts, strict=True):
        standing = standing_of(folder := Folder(home / part.folder))
        found.append(own := _marks(standing))
        label = label if labels.count(label) == 1 else part.folder
        assignments.append(
            Graded(label, part, category, folder, standing.contents.rules, next(iter(own.values())).grade)
        )
        removed = [(Claim(each.id, each.name, each.origin), False) for each in standing.removed]
        claims.append([*((each.grade.claim, each.grade.handed_in) for each in own.values()), *removed])
    people = {
        student: person
        for student, person in joined(claims, roster).items()
        if person.is_listed or any(id in found[place] for place, id in person.rows.items())
    }
    for place, assignment in enumerate(assignments):
        _give(assignment, place, found[place], people)
    assignments.sort(key=lambda each: each.rules.local(each.rules.due) if each.rules else NEVER)
    names = {student: person.member.name for student, person in people.items()}
    rows = [row for student in sorted(names) for row in _rows(student, assignments, term.slip_days)]
    marks = _with_drops(pd.DataFrame(rows), term)
    totals = _category_totals(marks)[[category.name for category in term.categories]]
    weights = pd.Series({category.name: category.weight for category in term.categories})
    overall = (totals * weights).sum(axis=1, skipna=False) / weights.sum()
    return Book(term, assignments, names, marks.set_index(["student", "assignment"]), totals, overall)


def _marks(standing: ClassStanding) -> dict[str, Mark]:
    results = (each.result for each in standing.standings)
    return {
        result.student: Mark(
            grade,
            result.lateness.days if result.lateness else 0,
            result.lateness.penalty if result.lateness else 0,
            tuple(dict.fromkeys(mistake for task in result.tasks for mistake in task.mistakes)),
            any(hold.cause != "unmarked" for hold in result.holds),
        )
        for result, grade in zip(results, grades_of(standing), strict=True)
    }


def _give(assignment: Graded, place: int, marks: dict[str, Mark], people: dict[str, Person]) -> None:
    for student, person in people.items():
        mark = marks.get(person.rows.get(place, ""))
        if mark:
            assignment.marks[student] = mark
        elif place in person.doubts:
            assignment.doubts[student] = f"may be {person.doubts[place]}"
        elif place in person.rows:
            assignment.doubts[student] = TAKEN_OUT


def _rows(student: str, assignments: Sequence[Graded], slip_days: int) -> list[dict[str, Any]]:
    """The student's row for each assignment. Slip days are spent in order of due date."""
    rows, is_sure = [], True
    for each in assignments:
        mark, doubt = each.marks.get(student), each.doubts.get(student, "")
        rules = each.rules if each.part.slip_days else None
        score, spent = mark.grade.score if mark else None if doubt else 0.0, 0
        if mark and rules:
            score, spent = _after_slip_days(mark, rules, slip_days)
        if spent and not is_sure:
            score, doubt = None, "slip days not known"
        slip_days -= spent
        is_sure &= not (rules and (mark.is_in_doubt if mark else doubt))
        rows.append(
            {
                "student": student,
                "assignment": each.label,
                "category": each.category.name,
                "weight": each.part.weight,
                "score": float("nan") if score is None else float(score),
                "points": each.sample.max_score,
                "slip_days": spent,
                "penalty": mark.penalty - (score - (mark.grade.score or 0))
                if mark and score is not None
                else 0,
                "handed_in": bool(mark and mark.grade.handed_in),
                "doubt": doubt or "held" * (score is None),
            }
        )
    return rows


def _after_slip_days(mark: Mark, rules: LateRules, left: int) -> tuple[float | None, int]:
    """The score, and the days spent on it. None are spent unless they lower its penalty."""
    score, spent = mark.grade.score, min(left, mark.days_late)
    days = mark.days_late - spent
    if score is None:
        return None, spent if rules.percent(days) < rules.percent(mark.days_late) else 0
    earned = score + mark.penalty
    penalty = rules.penalty(days, earned, mark.grade.max_score)
    return (round(earned - penalty, 6), spent) if spent and penalty < mark.penalty else (score, 0)


def _with_drops(marks: pd.DataFrame, term: Term) -> pd.DataFrame:
    """Adds which marks are dropped: of equal ones the weightiest, and none while a mark is not known."""
    marks = marks.assign(percent=100 * marks["score"] / marks["points"])
    ordered = marks.sort_values(["percent", "weight"], ascending=[True, False], kind="stable")
    groups = ordered.groupby(["student", "category"])
    drops = ordered["category"].map({category.name: category.drop_lowest for category in term.categories})
    is_known = groups["percent"].transform("count") == groups["percent"].transform("size")
    return marks.assign(dropped=(groups.cumcount() < drops) & is_known, is_known=is_known)


def _category_totals(marks: pd.DataFrame) -> pd.DataFrame:
    kept = marks[~marks["dropped"]].assign(weighted=lambda rows: rows["percent"] * rows["weight"])
    sums = kept.groupby(["student", "category"]).agg({"weighted": "sum", "weight": "sum", "is_known": "all"})
    return (sums["weighted"] / sums["weight"]).where(sums["is_known"]).unstack()
