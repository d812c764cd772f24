"""Reads the tables in a graded folder's `marks/`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment.settings import Assignment, Task
from grader.course.overrides import STUDENT_TITLES, task_named
from grader.course.tables import as_number, read_table, title_key
from grader.errors import InputError
from grader.results import Remark
from grader.text import number, suggestion

COLUMNS = ("student", "task", "points", "comment", "rubric", "file", "line", "marker", "work", "format")
EXPECTED = "it needs the columns `student`, `task`, `points` and `comment`"
SIGNS = str.maketrans({"−": "-", "–": "-", "＋": "+", " ": None})


class MarkRow(NamedTuple):
    student: str
    task: str
    remark: Remark
    source: str
    """The name of its file."""
    cells: dict[str, str]
    """As they were typed, by column."""


def read_marks(folder: Path, assignment: Assignment) -> list[MarkRow]:
    """Every row of every table in the folder. A spreadsheet's lock files are passed over."""
    paths = sorted(
        path for path in folder.glob("*") if path.is_file() and not path.name.startswith((".", "~"))
    )
    for path in paths:
        if path.suffix.lower() in (".xlsx", ".xls", ".ods") and not path.with_suffix(".csv").exists():
            raise InputError(f"{path}: a workbook loses the + of an adjustment; save it as CSV.")
    return [row for path in paths if path.suffix.lower() == ".csv" for row in _rows(path, assignment)]


def _is_header(cells: Sequence[str]) -> bool:
    keys = set(map(title_key, cells))
    return "task" in keys and not keys.isdisjoint(map(title_key, STUDENT_TITLES))


def _rows(path: Path, assignment: Assignment) -> Iterator[MarkRow]:
    table = read_table(path, _is_header, EXPECTED)
    places = {name: table.column(name) for name in COLUMNS} | {"student": table.column(*STUDENT_TITLES)}
    for name in ("points", "comment"):  # under a misspelt title, its cells would be lost in silence
        if places[name] is None and len(set(places.values()) - {None}) < sum(map(bool, table.header)):
            raise InputError(f"{path}: there is no column `{name}`; {EXPECTED}.")
    for row in table.rows:
        table.check(row, places["format"])
        try:
            yield _row(path, {name: row.text(place) for name, place in places.items()}, assignment)
        except ValueError as error:
            raise table.error(row, str(error)) from error


def _row(path: Path, cells: dict[str, str], assignment: Assignment) -> MarkRow:
    if not cells["student"]:
        raise ValueError("the student's id is missing.")
    task_id = task_named(cells["task"], assignment)
    if not task_id:
        raise ValueError("name a task. A total is set in overrides.csv.")
    task = next(each for each in assignment.tasks if each.id == task_id)
    line = re.fullmatch(r"([1-9]\d{0,6})(?:[.,]0+)?", cells["line"])
    if cells["line"] and not line:
        raise ValueError(f"the line `{cells['line']}` should be a whole number from 1.")
    remark = Remark(
        text=cells["comment"],
        file=cells["file"] or (task.file if line else ""),
        line=int(line[1]) if line else None,
        marker=cells["marker"] or path.stem,
        work=cells["work"],
    )
    if cells["rubric"]:
        remark = _with_rubric_item(remark, task, cells)
    elif cells["points"]:
        remark = _with_points(remark, task, cells["points"])
    return MarkRow(
        cells["student"], task.id, remark, path.name, cells | {"task": task.id, "file": remark.file}
    )


def _with_rubric_item(remark: Remark, task: Task, cells: dict[str, str]) -> Remark:
    name = next((each for each in task.rubric if title_key(each) == title_key(cells["rubric"])), None)
    if name is None:
        fix = suggestion(cells["rubric"], task.rubric)
        raise ValueError(f"the rubric of `{task.id}` has no item `{cells['rubric']}`; {fix}")
    if cells["points"]:
        raise ValueError("an item of the rubric takes its points from the assignment; leave `points` empty.")
    item = task.rubric[name]
    text = " ".join(filter(None, (item.text or name, remark.text and f"({remark.text})")))
    return remark.model_copy(update={"rubric": name, "adjustment": -item.points, "text": text})


def _with_points(remark: Remark, task: Task, typed: str) -> Remark:
    text = typed.translate(SIGNS)
    is_signed = text[0] in "+-"
    points = as_number(text[1:] if is_signed else text)
    if points is None or points < 0:
        raise ValueError(
            f"the points `{typed}` should be a mark such as 8, or an adjustment such as +3 or -1.5."
        )
    if points > task.points:
        raise ValueError(f"{typed} is more than the {number(task.points)} points of `{task.id}`.")
    if is_signed:
        return remark.model_copy(update={"adjustment": -points if text[0] == "-" else points})
    if not task.is_by_hand:
        raise ValueError(
            f"`{task.id}` is marked automatically, so its points need a sign, such as +{text}. "
            "A spreadsheet drops the + unless an apostrophe stands before it."
        )
    return remark.model_copy(update={"mark": points})
