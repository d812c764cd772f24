"""From the raw mark to the final one: the late penalty, and marks set by hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from grader.assignment.settings import Assignment
from grader.course.by_hand.marks import MarkRow, read_marks
from grader.course.lateness import LateRules, composed, read_late_rules
from grader.course.overrides import read_overrides
from grader.errors import InputError
from grader.results import Lateness, Override, Result
from grader.submission import Submission

NO_TIME = "The download does not say when this was handed in, so no late penalty was taken."
ONLY_MARKED = (
    "Marked late, with no time: charged `marked_late_days` of the policy, unless it has an extension."
)


@dataclass(frozen=True)
class Policy:
    rules: LateRules | None = None
    overrides: Mapping[str, tuple[Override, ...]] = field(default_factory=dict)
    marks: Mapping[str, tuple[MarkRow, ...]] = field(default_factory=dict)

    def for_class(self, owners: Mapping[str, str]) -> "Policy":
        """The policy with each student under their own id. `owners` says whose a login or an address is."""
        overrides: dict[str, tuple[Override, ...]] = {}
        for given, own in self.overrides.items():
            student = composed(owners.get(given, given))
            merged = overrides[student] = tuple(dict.fromkeys((*overrides.get(student, ()), *own)))
            if len({override.task for override in merged}) < len(merged):
                raise _given_twice("overrides", given, student)
        marks: dict[str, tuple[MarkRow, ...]] = {}
        for given, rows in self.marks.items():
            student = composed(owners.get(given, given))
            marks[student] = (*marks.get(student, ()), *rows)
        if self.rules is None:
            return Policy(None, overrides, marks)
        extensions: dict[str, datetime | int] = {}
        for given, extension in self.rules.extensions.items():
            student = composed(owners.get(given, given))
            if extensions.setdefault(student, extension) != extension:
                raise _given_twice("extensions", given, student)
        return Policy(self.rules.model_copy(update={"extensions": extensions}), overrides, marks)

    def apply(self, result: Result, submission: Submission) -> Result:
        """Works from the raw marks alone, so it also undoes whatever an earlier policy did."""
        overrides = list(self.overrides.get(composed(result.student), ()))
        earned = _earned(result, overrides)
        lateness = self._lateness(result, submission, earned or 0.0)
        total = next((override.score for override in overrides if not override.task), None)
        if lateness and lateness.penalty and total is not None:
            note = "The total was set by hand, so no penalty was taken from it."
            lateness = lateness.model_copy(update={"penalty": 0.0, "note": note})
        if total is None and earned is not None:
            total = round(earned - lateness.penalty, 6) if lateness else earned
        flags = [flag for flag in result.flags if flag not in (NO_TIME, ONLY_MARKED)]
        if lateness and lateness.submitted_at is None:
            flags.append(ONLY_MARKED if submission.marked_late else NO_TIME)
        return result.model_copy(
            update={"score": total, "lateness": lateness, "overrides": overrides, "flags": flags}
        )

    def _lateness(self, result: Result, submission: Submission, earned: float) -> Lateness | None:
        if self.rules is None or not result.handed_in:
            return None
        if lateness := self.rules.lateness(submission, earned, result.max_score):
            return lateness
        # Canvas marks late work, so there no mark means on time.
        return None if submission.origin.system == "canvas" else Lateness(note=NO_TIME)

    def notices(self, students: Iterable[str]) -> list[str]:
        known = set(map(composed, students))
        given = {
            "extension": self.rules.extensions if self.rules else (),
            "override": self.overrides,
            "marking": self.marks,
        }
        return [
            f"The {what} for `{student}` was not applied: nobody has that id{_hint(student, known)}"
            for what, ids in given.items()
            for student in ids
            if student not in known
        ]


def read_policy(
    policy: Path | None, overrides: Path | None, assignment: Assignment, marks: Path | None = None
) -> Policy:
    by_student: dict[str, list[MarkRow]] = {}
    for row in read_marks(marks, assignment) if marks else ():
        by_student.setdefault(row.student, []).append(row)
    return Policy(
        read_late_rules(policy) if policy else None,
        read_overrides(overrides, assignment) if overrides else {},
        {student: tuple(rows) for student, rows in by_student.items()},
    )


def final_task_scores(result: Result) -> dict[str, float | None]:
    """By task id, after overrides and before any late penalty."""
    return _task_scores(result, result.overrides)


def _task_scores(result: Result, overrides: list[Override]) -> dict[str, float | None]:
    by_hand = {override.task: override.score for override in overrides}
    return {task.id: by_hand.get(task.id, task.score) for task in result.tasks}


def _earned(result: Result, overrides: list[Override]) -> float | None:
    if not any(override.task for override in overrides):
        return result.raw_score
    scores = _task_scores(result, overrides).values()
    return None if None in scores else round(sum(score or 0.0 for score in scores), 6)


def _given_twice(what: str, given: str, student: str) -> InputError:
    return InputError(
        f"The {what} name the student {student} under two ids, and disagree; "
        f"keep the line for `{given}` or the other one."
    )


def _hint(student: str, known: set[str]) -> str:
    # A spreadsheet turns 007 into 7.
    same = sorted(each for each in known if each.lower().lstrip("0") == student.lower().lstrip("0"))
    near = same or get_close_matches(student, known, n=1, cutoff=0.8)
    return f"; did you mean `{near[0]}`?" if near else "."
