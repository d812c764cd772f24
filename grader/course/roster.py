"""Who is in the class: a plain list, or a course system's own gradebook export."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from statistics import mode

from grader.course.dates import has_day_first, moment
from grader.course.systems.moodle_worksheet import (
    DRAFT,
    PARTICIPANT,
    extension_in,
    has_worksheet_shape,
    is_translated_header,
    places_in,
)
from grader.course.tables import Row, Spreadsheet, read_table, title_key
from grader.course.translated_dates import DateReader
from grader.errors import InputError
from grader.text import plural

ID_TITLES = (
    *("student id", "id", "sid", "student number", "student no", "identifier", "id number", "org defined id"),
    *("username", "user", "login", "login id", "netid", "user id", "sis user id", "sis login id"),
    *("github username", "github", "email", "email address"),
)
"""The first that a plain roster has is the student's id, unless a column is headed `student`."""
NAME_TITLES = ("name", "full name", "student name")
FIRST_NAME_TITLES = ("first name", "given name", "forename", "first")
LAST_NAME_TITLES = ("last name", "surname", "family name", "last")
TIME_TITLES = ("last modified (submission)", "submitted at", "submission time")
HEADER_KEYS = frozenset(map(title_key, ("student", *ID_TITLES)))
KEYS = {"canvas": ("id",), "blackboard": ("username",), "brightspace": ("org defined id", "username")}
CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")


@dataclass(frozen=True)
class Member:
    student: str
    name: str = ""
    ids: tuple[str, ...] = ()
    """As in `Origin.ids`."""
    groups: tuple[str, ...] = ()
    """Its cell in each column that may hold the name of its group."""
    submitted_at: datetime | None = None
    row: Row | None = None
    due: datetime | None = None
    """When the course system wanted this student's work, with any extension."""
    unclear_due: str = ""
    """A time of this student's own that may be an extension, but could not be read as one."""
    unread_time: str = ""
    """Its time of handing in, where that could not be read."""
    is_draft: bool = False

    @property
    def shown(self) -> str:
        return f"{self.student} ({self.name})" if self.name else self.student


@dataclass(frozen=True)
class Roster:
    entries: tuple[Member, ...]
    system: str = ""
    """The course system that exported it, if any."""
    notices: tuple[str, ...] = ()
    repeated: frozenset[str] = frozenset()
    """The students who are on more than one row."""


def read_roster(path: Path) -> Roster:
    return roster_of(read_class_table(path))


def read_class_table(path: Path) -> Spreadsheet:
    expected = "it needs a column headed `student`, `id`, `username` or `email`"
    return read_table(path, _is_header, expected)


def _is_header(cells: Sequence[str]) -> bool:
    return any(title_key(cell) in HEADER_KEYS for cell in cells) or is_translated_header(cells)


def roster_of(table: Spreadsheet, system: str = "") -> Roster:
    columns = _Columns(table, system or system_of(table))
    entries: dict[str, Member] = {}
    rows: Counter[str] = Counter()
    for row in table.rows:
        if entry := columns.entry(row):
            rows[entry.student.casefold()] += 1
            first = entries.setdefault(entry.student, entry)
            if (first.name, first.ids) != (entry.name, entry.ids) and first.row:
                raise table.error(
                    row, f"the id `{entry.student}` is also on line {first.row.line}; mend one."
                )
    if not entries:
        raise InputError(f"{table.path}: there are no students below the header.")
    repeated = frozenset(student for student in entries if rows[student.casefold()] > 1)
    return Roster(tuple(entries.values()), columns.system, _first_of(columns.notices), repeated)


def _first_of(notices: list[str]) -> tuple[str, ...]:
    more = f" Nor were the times on {plural(len(notices) - 1, 'more line')}." if notices[1:] else ""
    return tuple(notice + more for notice in notices[:1])


def system_of(table: Spreadsheet) -> str:
    """The course system that exported a table. Empty for a plain roster."""
    keys = set(map(title_key, table.header))
    if "id" in keys and keys & {"student", "lastname"} and keys & {"sisloginid", "sisuserid"}:
        return "canvas"
    if {"student", "id", "section"} <= keys and any(re.search(r"\(\d+\)$", each) for each in table.header):
        return "canvas"
    if keys & {"orgdefinedid", "endoflineindicator"}:
        return "brightspace"
    if "username" in keys and (
        "lastaccess" in keys or any(re.search(r"\|\d+", each) for each in table.header)
    ):
        return "blackboard"
    if _participants(table) is not None:
        return "moodle"
    return ""


def _participants(table: Spreadsheet) -> int | None:
    """The column of a Moodle worksheet that reads `Participant 12`, in the site's language."""
    place = table.column("identifier", "id")
    cells = [row.text(place) for row in table.rows]
    if 2 * sum(bool(re.fullmatch(r"(?i)participant \d+", cell)) for cell in cells) > len(cells):
        return place
    return 0 if has_worksheet_shape(table) else None


class _Columns:
    def __init__(self, table: Spreadsheet, system: str) -> None:
        self.table = table
        self.system = system
        self.notices: list[str] = []
        self.ids = [place for title in ID_TITLES if (place := table.column(title)) is not None]
        self.name = table.column(*NAME_TITLES)
        self.first, self.last = table.column(*FIRST_NAME_TITLES), table.column(*LAST_NAME_TITLES)
        self.groups: tuple[int, ...] = ()
        self.time = table.column(*TIME_TITLES)
        self.status: int | None = None
        self.due: int | None = None
        self.usual_dates: dict[int, str] = {}
        """The commonest cell of each column of dates, where it is not known which of them is `Due date`."""
        self._settle_student_column()
        key = _participants(table) if self.system == "moodle" else table.column(*KEYS.get(self.system, ()))
        if key is not None:
            self.ids = [key, *(place for place in self.ids if place != key)]
        if self.system == "moodle":
            self._settle_moodle_columns()
        self.day_first = has_day_first(row.text(self.time) for row in table.rows)
        self.dates = DateReader()
        if not self.ids:
            raise InputError(f"{table.path}: no column holds ids; head one `student`.")

    def _settle_moodle_columns(self) -> None:
        """English headings are trusted wherever they stand. Other columns are known by place and content."""
        if (group := self.table.column("group")) is not None:
            self.groups = (group,)
        self.status, self.due = self.table.column("status"), self.table.column("due date")
        if self.table.column("last modified (grade)") is not None or self.ids[:1] != [0]:
            return
        places = places_in(self.table)
        self.status = places.status
        if self.due is None and len(places.dates) == 3:
            self.due = places.dates[1]
        elif self.due is None:
            self.usual_dates = {at: mode(row.text(at) for row in self.table.rows) for at in places.dates}
        self.groups = self.groups or places.groups
        if self.name is None and self.first is None:
            self.name = places.name
        if self.time is None:
            self.time = places.submitted
        if places.address is not None:
            self.ids.append(places.address)

    def _settle_student_column(self) -> None:
        """A column headed `student` holds ids, unless another does and it reads like names."""
        if (place := self.table.column("student")) is None:
            return
        spaced = any(" " in row.text(place) for row in self.table.rows)
        if self.system == "canvas" or (self.ids and self.name is None and spaced):
            self.name = place
        else:
            self.ids.insert(0, place)

    def entry(self, row: Row) -> Member | None:
        ids = self.table.ids(row, self.ids)
        name = row.text(self.name) or f"{row.text(self.first)} {row.text(self.last)}".strip()
        if self.system == "canvas" and (not ids[0] or name in CANVAS_TEST_STUDENT):
            return None  # also the rows `Points Possible` and `Manual Posting`
        if name.lower() in ("", "total") and (ids[0] or name).lower() == "total":
            return None
        if self.system == "brightspace":
            ids = [each.removeprefix("#") for each in ids]
        if self.system == "moodle":
            if not (participant := PARTICIPANT.fullmatch(ids[0])):
                raise self.table.error(row, f"`{ids[0]}` should read like `Participant 12`.")
            ids[0] = participant[1]
        student = next(filter(None, ids), "")
        if not student:
            if name:
                raise self.table.error(row, f"{name} has no id; fill it in, or delete the row.")
            return None
        if self.system in ("canvas", "moodle"):
            ids[0] = f"{self.system}:{student}"
        known = tuple(dict.fromkeys(filter(None, ids)))
        member = self._with_time(
            Member(student, name, known, tuple(map(row.text, self.groups)), row=row), row
        )
        return self._with_status(member, row) if self.system == "moodle" else member

    def _with_status(self, member: Member, row: Row) -> Member:
        """The member with what Moodle says of their draft, their extension and their own due date."""
        status = row.text(self.status)
        unclear = [row.text(place) for place, usual in self.usual_dates.items() if row.text(place) != usual]
        times: list[datetime] = []
        for text in (extension_in(status), row.text(self.due)):
            try:
                times += filter(None, [self._moment(text)])
            except ValueError:
                unclear.append(text)
        due = max(times, default=None)
        return replace(
            member, due=due, unclear_due="; ".join(unclear), is_draft=bool(DRAFT.fullmatch(status))
        )

    def _with_time(self, member: Member, row: Row) -> Member:
        text = row.text(self.time)
        try:
            return replace(member, submitted_at=self._moment(text))
        except ValueError as error:
            self.notices.append(str(self.table.error(row, f"the time `{text[:80]}` was not used: {error}.")))
            return replace(member, unread_time=text[:80])

    def _moment(self, text: str) -> datetime | None:
        try:
            return moment(text, self.day_first) if text.strip("-") else None
        except ValueError:
            if when := self.dates.moment(text):
                return when
            raise
