"""A term's marks: a row for each student and assignment, after slip days, and the totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from grader.course.attendance import roll_call
from grader.course.export.grades import Grade, grade_of
from grader.course.folder import Folder
from grader.course.graded import read_results
from grader.course.input_files import USUAL_NAMES, course_files
from grader.course.lateness import LateRules, composed, read_late_rules
from grader.course.matching import match
from grader.course.roster import Roster, read_roster
from grader.course.term.settings import Category, Part, Term
from grader.errors import InputError

NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Mark:
    grade: Grade
    days_late: int
    penalty: float
    mistakes: tuple[str, ...]


@dataclass(frozen=True)
class Graded:
    """One assignment of the term."""

    label: str
    part: Part
    category: Category
    rules: LateRules | None
    marks: dict[str, Mark]
    """By the student's id in the term."""
    may_have_work: set[str]
    """The roster's students who are not surely absent. One of them with no mark gets no 0 either."""

    @property
    def sample(self) -> Grade:
        return next(iter(self.marks.values())).grade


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


def read_book(term: Term, home: Path) -> Book:
    roster = read_roster(home / term.roster) if term.roster else None
    parts = [(category, part) for category in term.categories for part in category.assignments]
    labels = [Path(part.folder).name for _, part in parts]
    assignments = [
        _graded(label if labels.count(label) == 1 else part.folder, home, part, category, roster)
        for label, (category, part) in zip(labels, parts, strict=True)
    ]
    assignments.sort(key=lambda each: each.rules.local(each.rules.due) if each.rules else NEVER)
    names = {member.student: member.name for member in roster.entries} if roster else {}
    for assignment in assignments:
        for student, mark in assignment.marks.items():
            names[student] = names.get(student) or mark.grade.claim.name
    rows = [row for student in sorted(names) for row in _rows(student, assignments, term.slip_days)]
    marks = _with_drops(pd.DataFrame(rows), term)
    totals = _category_totals(marks)[[category.name for category in term.categories]]
    weights = pd.Series({category.name: category.weight for category in term.categories})
    overall = (totals * weights).sum(axis=1, skipna=False) / weights.sum()
    return Book(term, assignments, names, marks.set_index(["student", "assignment"]), totals, overall)


def _graded(label: str, home: Path, part: Part, category: Category, roster: Roster | None) -> Graded:
    folder = Folder(home / part.folder)
    marks = [
        Mark(
            grade_of(result, folder.report(result.student)),
            result.lateness.days if result.lateness else 0,
            result.lateness.penalty if result.lateness else 0,
            tuple(dict.fromkeys(mistake for task in result.tasks for mistake in task.mistakes)),
        )
        for result in read_results(folder.path)
    ]
    files = course_files(folder, folder.read_record(), dict.fromkeys(USUAL_NAMES)).paths
    rules = read_late_rules(files["policy"]) if "policy" in files else None
    for mark in marks:
        earned = (mark.grade.score or 0) + mark.penalty
        due = rules.penalty(mark.days_late, earned, mark.grade.max_score) if rules else 0
        if mark.penalty and abs(due - mark.penalty) > 1e-4:
            raise InputError(
                f"{folder.path}: its late policy has changed; run `tracemark grade` on it again."
            )
    listed = roster or (read_roster(files["roster"]) if "roster" in files else Roster(()))
    return Graded(label, part, category, rules, _by_student(marks, roster), _may_have_work(marks, listed))


def _may_have_work(marks: Sequence[Mark], roster: Roster) -> set[str]:
    absent = roll_call([mark.grade.claim for mark in marks if mark.grade.handed_in], roster).absent
    return {member.student for member in roster.entries} - {each.student for each in absent}


def _by_student(marks: Sequence[Mark], roster: Roster | None) -> dict[str, Mark]:
    """Work that fits nobody on the roster keeps its own id, and work outranks an absence."""
    found: dict[str, Mark] = {}
    for handed_in in (True, False):
        group = [mark for mark in marks if mark.grade.handed_in == handed_in]
        owners = match([mark.grade.claim for mark in group], roster).entries if roster else {}
        for mark in group:
            student = mark.grade.claim.student
            for owner in [member.student for member in owners.get(student, ())] or [composed(student)]:
                found.setdefault(owner, mark)
    return found


def _rows(student: str, assignments: Sequence[Graded], slip_days: int) -> list[dict[str, Any]]:
    """The student's row for each assignment. Slip days are spent in order of due date."""
    rows = []
    for each in assignments:
        mark = each.marks.get(student)
        is_unmatched = mark is None and student in each.may_have_work
        if mark is None:
            score, spent = None if is_unmatched else 0.0, 0
        elif each.rules and each.part.slip_days:
            score, spent = _after_slip_days(mark, each.rules, slip_days)
        else:
            score, spent = mark.grade.score, 0
        slip_days -= spent
        rows.append(
            {
                "student": student,
                "assignment": each.label,
                "category": each.category.name,
                "weight": each.part.weight,
                "score": float("nan") if score is None else float(score),
                "points": each.sample.max_score,
                "slip_days": spent,
                "handed_in": bool(mark and mark.grade.handed_in),
                "is_unmatched": is_unmatched,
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
