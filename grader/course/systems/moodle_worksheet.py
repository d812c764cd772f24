"""Finds the columns of a Moodle worksheet by their place and content, since its headings are translated.

Moodle's order is: identifier, name, other ids, status, the dates of opening, due and cut-off, group, marker,
grade, maximum, whether the grade can be changed, time handed in, online text, time graded, comments. A site
may leave out most of them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.course.tables import Spreadsheet, as_grouped_number

PARTICIPANT = re.compile(r"\D+?(\d+)\D*")
TIME = re.compile(r"-|(?=.{,80}$)(?=.*\d{4}|.*\d/\d)(?=.*\d[:.h時时]\s?\d\d).*")
ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
STATUS_TITLES = ("status", "estado", "statut", "stato", "статус", "状态", "狀態", "ステータス")
DRAFT = re.compile(r"[^-(（]+[(（]\D+?[)）]\s*(-.*)?", re.DOTALL)
"""Each language puts brackets in this status alone: `Draft (not submitted)`, `Entwurf (nicht abgegeben)`."""


@dataclass(frozen=True)
class Places:
    name: int | None
    address: int | None
    groups: tuple[int, ...]
    """Those that may hold the group. Only the names in a download tell it from a status or a marker."""
    grade: int | None
    """The maximum is in the next column."""
    submitted: int | None
    comments: int | None
    status: int | None
    dates: tuple[int, ...]
    """Of opening, due and cut-off, those that are set. They are there if someone has dates of their own."""


def extension_in(status: str) -> str:
    """The time in a status such as `Submitted for grading - Extension granted until: <time>`, if any."""
    part = next((each for each in status.split(" - ") if re.search(r"\d{4}", each)), "")
    return re.split(r"(?<!\d)[:：]", part, maxsplit=1)[-1].strip()


def is_translated_header(cells: Sequence[str]) -> bool:
    """Whether two headings end in brackets, as `Last modified (submission)` and `(grade)` do."""
    return sum(bool(re.search(r"[(（]\D+[)）]\s*$", cell)) for cell in cells) >= 2


def has_worksheet_shape(table: Spreadsheet) -> bool:
    """Whether the first column reads like `Participant 12`, and the rest is laid out as Moodle does it."""
    cells = _cells(table, 0)
    if not cells or not all(map(PARTICIPANT.fullmatch, cells)):
        return False
    if len({re.sub(r"\d+", "", cell) for cell in cells}) > 1:
        return False
    grade = _grade(table)
    times = _times(table, grade)
    if grade is not None:
        return bool(times) and (len(times) > 1 or is_translated_header(table.header))
    return is_translated_header(table.header) and any("-" in _cells(table, place) for place in times)


def places_in(table: Spreadsheet) -> Places:
    grade = _grade(table)
    times = _times(table, grade)
    before_grade = range(1, grade or min(times, default=1))
    address = next((place for place in before_grade if _all_match(ADDRESS, _cells(table, place))), None)
    # Blind marking leaves the names out. The status is then second, and has few different values.
    has_names = 1 in before_grade and address != 1 and 2 * len(set(_cells(table, 1))) > len(table.rows)
    name = 1 if has_names else None
    has_comments = bool(times) and times[-1] + 1 < len(table.header)
    others = tuple(place for place in before_grade if place not in (name, address))
    status = table.column(*STATUS_TITLES)
    if status is None and table.column("identifier") is None:
        status = next((place for place in others if any(" " in cell for cell in _cells(table, place))), None)
    return Places(
        name=name,
        address=address,
        groups=others,
        status=status,
        dates=tuple(place for place in others if place != status and _mostly_times(_cells(table, place))),
        grade=grade,
        submitted=times[0] if len(times) > 1 else None,
        comments=times[-1] + 1 if has_comments else None,
    )


def _grade(table: Spreadsheet) -> int | None:
    """The last column of numbers or blanks that is followed by one number, the same in every row."""

    def numbers(place: int) -> set[float | None]:
        return {as_grouped_number(cell, table.decimal_mark) for cell in _cells(table, place)}

    for place in reversed(range(1, len(table.header) - 1)):
        maximum = numbers(place + 1)
        if len(maximum) == 1 and all(maximum) and None not in numbers(place):
            return place
    return None


def _times(table: Spreadsheet, grade: int | None) -> list[int]:
    """The columns of times after the grade. Due dates come before it."""
    after = range(1 if grade is None else grade + 2, len(table.header))
    return [place for place in after if _mostly_times(_cells(table, place))]


def _mostly_times(cells: list[str]) -> bool:
    """One mistyped time must not hide its column."""
    return bool(cells) and 2 * sum(bool(TIME.fullmatch(cell)) for cell in cells) >= len(cells)


def _cells(table: Spreadsheet, place: int) -> list[str]:
    return [cell for row in table.rows if (cell := row.text(place))]


def _all_match(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return bool(cells) and all(map(pattern.fullmatch, cells))
