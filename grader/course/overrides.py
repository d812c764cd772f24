"""The instructor's table of marks set by hand."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.assignment.settings import Assignment
from grader.course.tables import Row, Spreadsheet, as_number, read_table, title_key
from grader.errors import InputError
from grader.results import Override, Result
from grader.text import number, suggestion

STUDENT_TITLES = ("student", "student id", "id")
KNOWN_TITLES = (*STUDENT_TITLES, "task", "score", "reason", "format")
EXPECTED = "it needs the columns `student`, `task`, `score` and `reason`"
OUTDATED = "The work has changed since this override was made"


def read_overrides(path: Path, assignment: Assignment) -> dict[str, tuple[Override, ...]]:
    """The overrides in the table, by the id that it gives for each student."""
    table = read_table(path, _is_header, EXPECTED)
    _check_columns(table)
    student, task, score, reason, version = (
        table.column(*STUDENT_TITLES),
        *map(table.column, ("task", "score", "reason", "format")),
    )
    found: dict[str, dict[str, tuple[Row, Override]]] = {}
    for row in table.rows:
        table.check(row, version)
        try:
            override = _override(
                row.text(student), row.text(task), row.text(score), row.text(reason), assignment
            )
        except ValueError as error:
            raise table.error(row, str(error)) from error
        earlier, first = found.setdefault(row.text(student), {}).setdefault(override.task, (row, override))
        if first != override:
            raise table.error(row, f"line {earlier.line} overrides the same mark; keep one of the two.")
    return {who: tuple(override for _, override in rows.values()) for who, rows in found.items()}


def checked_against_work(result: Result, work: str, earlier: Sequence[Override]) -> Result:
    """Ties each new override to `work`, and flags each of the `earlier` ones that was made for other work."""
    made_for = {(each.task, each.score, each.reason): each.work for each in earlier}
    overrides = [
        each.model_copy(update={"work": made_for.get((each.task, each.score, each.reason)) or work})
        for each in result.overrides
    ]
    flags = [flag for flag in result.flags if not flag.startswith(OUTDATED)]
    earned = {"": result.raw_score} | {task.id: task.score for task in result.tasks}
    for each in overrides:
        if each.work != work:
            score = earned[each.task]
            now = "" if score is None else f", and the work now earns {number(score)}"
            flags.append(
                f"{OUTDATED}: it sets {each.task or 'the total'} to {number(each.score)}{now}. "
                "Delete its row, or reword its reason to keep it."
            )
    return result.model_copy(update={"overrides": overrides, "flags": flags})


def _is_header(cells: Sequence[str]) -> bool:
    keys = set(map(title_key, cells))
    return {"score", "reason"} <= keys and not keys.isdisjoint(map(title_key, STUDENT_TITLES))


def _check_columns(table: Spreadsheet) -> None:
    """Refuses what may be a misspelt `task`, under which every task's score would pass for a total."""
    if table.column("task") is None:
        for title in table.header:
            if title_key(title) not in ("", *map(title_key, KNOWN_TITLES)):
                raise InputError(f"{table.path}: there is a column `{title}` but no `task`; {EXPECTED}.")


def _override(student: str, task: str, score: str, reason: str, assignment: Assignment) -> Override:
    if not student:
        raise ValueError("the student's id is missing.")
    task = task_named(task, assignment)
    most = next((each.points for each in assignment.tasks if each.id == task), assignment.max_score)
    points = as_number(score)
    if points is None or points < 0:
        raise ValueError(f"the score `{score}` should be the new mark in points, such as 17.5.")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", score) and points * 1000 <= most:
        raise ValueError(f"the score `{score}` could be in thousands; write it with fewer or more decimals.")
    if points > most:
        raise ValueError(f"the score {score} is more than the {number(most)} of {task or 'the assignment'}.")
    if not reason:
        raise ValueError("the reason is missing; the student's report shows it.")
    return Override(task=task, score=points, reason=reason)


def task_named(task: str, assignment: Assignment) -> str:
    """The id of the task that a cell names, or nothing for the total. Raises ValueError."""
    ids = [each.id for each in assignment.tasks]
    if not task or task in ids:
        return task
    alike = [each.id for each in assignment.tasks if title_key(task) in map(title_key, (each.id, each.title))]
    if len(alike) == 1:
        return alike[0]
    if task.lower() == "total":
        return ""
    raise ValueError(f"unknown task `{task}`; {suggestion(task, [*ids, 'total'])}")
