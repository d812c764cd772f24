"""The instructor's table of marks set by hand."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.course.scheme import Scheme
from grader.course.tables import Row, Spreadsheet, as_number, read_table, title_key
from grader.errors import InputError
from grader.results import Override
from grader.text import number

STUDENT_TITLES = ("student", "student id", "id")
KNOWN_TITLES = (*STUDENT_TITLES, "task", "score", "reason", "format")
EXPECTED = "it needs the columns `student`, `task`, `score` and `reason`"


def read_overrides(path: Path, scheme: Scheme) -> dict[str, tuple[Override, ...]]:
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
            override = _override(row.text(student), row.text(task), row.text(score), row.text(reason), scheme)
        except ValueError as error:
            raise table.error(row, str(error)) from error
        earlier, first = found.setdefault(row.text(student), {}).setdefault(override.task, (row, override))
        if first != override:
            raise table.error(row, f"line {earlier.line} overrides the same mark; keep one of the two.")
    return {who: tuple(override for _, override in rows.values()) for who, rows in found.items()}


def _is_header(cells: Sequence[str]) -> bool:
    keys = set(map(title_key, cells))
    return {"score", "reason"} <= keys and not keys.isdisjoint(map(title_key, STUDENT_TITLES))


def _check_columns(table: Spreadsheet) -> None:
    """Refuses what may be a misspelt `task`, under which every task's score would pass for a total."""
    if table.column("task") is None:
        for title in table.header:
            if title_key(title) not in ("", *map(title_key, KNOWN_TITLES)):
                raise InputError(f"{table.path}: there is a column `{title}` but no `task`; {EXPECTED}.")


def _override(student: str, task: str, score: str, reason: str, scheme: Scheme) -> Override:
    if not student:
        raise ValueError("the student's id is missing.")
    part = scheme.task_named(task)
    task, most = (part.id, part.points) if part else ("", scheme.max_score)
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
