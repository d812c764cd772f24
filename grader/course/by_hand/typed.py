"""Reads a typed table of marks as entries of the log. An entry's id comes from what its rows say."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.by_hand.entries import Entry
from grader.course.decisions import digest
from grader.course.matching import loose
from grader.course.overrides import STUDENT_TITLES
from grader.course.scheme import Part, Scheme
from grader.course.tables import Spreadsheet, as_number, read_table, title_key
from grader.errors import InputError
from grader.text import listing, number, suggestion

TITLES = {
    "student": STUDENT_TITLES,
    "task": ("task",),
    "points": ("points",),
    "adjustment": ("adjustment", "adjustments"),
    "comment": ("comment", "comments"),
    "rubric": ("rubric", "rubric item", "rubric items"),
    **{title: (title,) for title in ("file", "line", "marker", "work", "format")},
    "name": ("name", "full name", "student name"),
}
"""`name` is for the person who types."""
EXPECTED = "it needs the columns `student` and `task`, and `points`, `adjustment`, `rubric` or `comment`"
SIGNS = str.maketrans({"−": "-", "–": "-", "＋": "+", " ": None})


class Typed(NamedTuple):
    entry: Entry
    is_personal: bool
    """In format 1 a row is for the student that it names. In format 2 it is for their whole group."""


class _Row(NamedTuple):
    student: str
    task: str
    marker: str
    """As typed, so that an id does not depend on the file's name."""
    work: str
    is_personal: bool


def read_typed(path: Path, scheme: Scheme) -> list[Typed]:
    table = read_table(path, _is_header, EXPECTED, is_whole=True)
    places = {name: table.column(*titles) for name, titles in TITLES.items()}
    _check_columns(table, set(places.values()))
    comments: list[tuple[_Row, dict[str, Any]]] = []
    markings: dict[_Row, list[float | str]] = defaultdict(list)
    reasons: dict[_Row, set[str]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for row in table.rows:
        table.check(row, places["format"], latest=2)
        cells = {name: row.text(place) for name, place in places.items()}
        [student] = table.ids(row, [places["student"]])
        is_personal = (as_number(cells["format"]) or 1 + (places["adjustment"] is not None)) == 1
        try:
            task = _task(student, cells, scheme)
            marking, comment = _marking(task, cells), _comment(task, cells)
        except ValueError as error:
            raise table.error(row, str(error)) from error
        student = spellings.setdefault(loose(student), student)
        said = _Row(student, task.id, cells["marker"], cells["work"], is_personal)
        if marking is not None:
            markings[said].append(marking)
            reasons[said].add(cells["comment"])
        if comment:
            comments.append((said, comment))
    found = [_typed(path, row, fields, sorted(reasons[row])) for row, fields in _marks(markings)]
    found += [_typed(path, row, fields, []) for row, fields in comments]
    adjusting: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry, _ in found:
        adjusting[entry.student, entry.task] += [entry.id] if entry.adjustment else []
    return [
        Typed(entry.model_copy(update={"seen": tuple(adjusting[entry.student, entry.task])}), is_personal)
        for entry, is_personal in found
    ]


def _is_header(cells: Sequence[str]) -> bool:
    keys = set(map(title_key, cells))
    return "task" in keys and not keys.isdisjoint(map(title_key, STUDENT_TITLES))


def _check_columns(table: Spreadsheet, known: set[int | None]) -> None:
    """Under a misspelt title, marks would be lost in silence."""
    for place, title in enumerate(table.header):
        is_note = title.strip().startswith("#") or title_key(title) in map(title_key, STUDENT_TITLES)
        if place not in known and not is_note and any(row.text(place) for row in table.rows):
            raise InputError(
                f"{table.path}: the column `{title.strip() or place + 1}` is not understood. Head it "
                f"{listing((f'`{each}`' for each in TITLES), 'or')}, or put # before a title to have "
                "it passed over."
            )


def _task(student: str, cells: dict[str, str], scheme: Scheme) -> Part:
    if not student:
        raise ValueError("the student's id is missing.")
    if (task := scheme.task_named(cells["task"])) is None:
        raise ValueError("name a task. A total is set in overrides.csv.")
    return task


def _marking(task: Part, cells: dict[str, str]) -> float | str | None:
    """The row's mark, or its item of the rubric."""
    if cells["rubric"]:
        name = next((each for each in task.rubric if title_key(each) == title_key(cells["rubric"])), None)
        if name is None:
            fix = suggestion(cells["rubric"], task.rubric)
            raise ValueError(f"the rubric of `{task.id}` has no item `{cells['rubric']}`; {fix}")
        if cells["points"]:
            raise ValueError(
                "an item of the rubric takes its points from the assignment; leave `points` empty."
            )
        return name
    if not cells["points"] or _is_signed(cells["points"]):
        return None
    points = _amount(task, cells["points"], "points", "a mark such as 8")
    if not task.is_by_hand:
        raise ValueError(f"`{task.id}` is marked automatically; to adjust it, use a column `adjustment`.")
    return points


def _comment(task: Part, cells: dict[str, str]) -> dict[str, Any]:
    """The row's comment and adjustment. Signed points are an adjustment too."""
    if cells["adjustment"] and _is_signed(cells["points"]):
        raise ValueError("the points have a sign, and there is an adjustment too; keep one.")
    typed = cells["points"] if _is_signed(cells["points"]) else cells["adjustment"]
    adjustment = _amount(task, typed, "adjustment", "a number such as 3 or -1.5") if typed else 0.0
    line = as_number(cells["line"])
    if cells["line"] and not (line and line.is_integer() and 1 <= line < 1e7):
        raise ValueError(f"the line `{cells['line']}` should be a whole number from 1.")
    if not (adjustment or cells["comment"]):
        return {}
    place = {"file": cells["file"] or (task.file if line else ""), "line": line and int(line)}
    return {"kind": "comment", "adjustment": adjustment, "comment": cells["comment"], **place}


def _is_signed(cell: str) -> bool:
    return cell.translate(SIGNS).startswith(("+", "-"))


def _amount(task: Part, typed: str, column: str, example: str) -> float:
    points = as_number(re.sub(r"^\+(?!-)", "", typed.translate(SIGNS)))
    if points is None:
        raise ValueError(f"the {column} `{typed}` should be {example}.")
    if abs(points) > task.points:
        raise ValueError(f"{typed} is more than the {number(task.points)} points of `{task.id}`.")
    return points


def _marks(markings: dict[_Row, list[float | str]]) -> Iterator[tuple[_Row, dict[str, Any]]]:
    """A marker's rows for one task are one mark, unless they give it two numbers."""
    for row, given in markings.items():
        rubric = tuple(sorted({each for each in given if isinstance(each, str)}))
        numbers: list[float | None] = [*sorted({each for each in given if isinstance(each, float)})]
        yield from ((row, {"kind": "mark", "points": each, "rubric": rubric}) for each in numbers or [None])


def _typed(path: Path, row: _Row, fields: dict[str, Any], reasons: list[str]) -> Typed:
    """The same mark with other `reasons` beside it has been given anew."""
    id = "t" + digest(loose(row.student), row.task, row.marker, row.work, fields, reasons)
    who: dict[str, Any] = {"marker": row.marker or path.stem, "student": row.student[:300]}
    return Typed(Entry(id=id, task=row.task, work=row.work[:80], **who, **fields), row.is_personal)
