"""A course system's own export: which system it is from, and which column takes the grades."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course.roster import Roster, read_class_table, roster_of, system_of
from grader.course.systems.registry import SYSTEMS
from grader.course.systems.system import Column, System
from grader.course.tables import Spreadsheet, as_grouped_number, title_key
from grader.errors import InputError
from grader.text import listing, suggestion

SHORTEST_CUT = 8


@dataclass(frozen=True)
class Gradebook:
    system: System
    table: Spreadsheet
    roster: Roster
    column: Column

    @cached_property
    def maximum(self) -> float | None:
        """What the column is out of. None where the export does not say, or says 0 for extra credit."""
        text = self.column.maximum
        points = as_grouped_number(text, self.table.decimal_mark)
        if text and (points is None or points < 0):
            raise InputError(
                f"{self.table.path}: `{self.column.title}` is out of `{text}`: not a number of points."
            )
        return points or None


def read_gradebook(path: Path, system: str | None, column: str | None, titles: Sequence[str]) -> Gradebook:
    """Reads a course system's export.

    With no `column`, takes the one that is named like one of the assignment's `titles`.
    """
    return gradebook_of(read_class_table(path), system, column, titles)


def gradebook_of(
    table: Spreadsheet,
    system: str | None,
    column: str | None,
    titles: Sequence[str],
    setting: str = "--column",
) -> Gradebook:
    """The same, from a table that has been read. `setting` is how the user names a column."""
    name = _system_name(table, system and system.lower())
    chosen = SYSTEMS[name]
    roster = roster_of(table, name)
    if not (columns := chosen.columns(table)):
        raise InputError(
            f"{table.path}: no column can take grades. Create the assignment in {chosen.name}, "
            f"then give {chosen.how_to_export}."
        )
    if column is None and len(columns) == 1 and (chosen.has_one_assignment or _resembles(columns[0], titles)):
        return Gradebook(chosen, table, roster, columns[0])
    return Gradebook(chosen, table, roster, _column(table, columns, column, titles, setting))


def _system_name(table: Spreadsheet, asked: str | None) -> str:
    seen = system_of(table)
    if asked and asked not in SYSTEMS:
        raise InputError(f"--for: unknown course system `{asked}`; {suggestion(asked, SYSTEMS)}")
    if asked and seen and asked != seen:
        raise InputError(f"{table.path}: this is an export from {seen.title()}, not from {asked.title()}.")
    if not (name := asked or seen):
        raise InputError(
            f"{table.path}: not recognised as an export from {listing(map(str.title, SYSTEMS), 'or')}. "
            "Give the course system's own file, and name the system with --for."
        )
    return name


def _resembles(column: Column, titles: Sequence[str]) -> bool:
    """Whether one has all the words of the other, as `Project 1: Search` and `search`, or is cut short."""
    theirs, *ours = (set(re.findall(r"[^\W\d_]+|\d+", each.casefold())) for each in (column.title, *titles))
    start = title_key(column.title)
    is_cut = len(start) > SHORTEST_CUT and any(title_key(each).startswith(start) for each in titles)
    return is_cut or any(each and theirs and (each <= theirs or theirs <= each) for each in ours)


def _column(
    table: Spreadsheet, columns: list[Column], asked: str | None, titles: Sequence[str], setting: str
) -> Column:
    keys = set(map(title_key, titles if asked is None else [asked]))
    fitting = [each for each in columns if asked in (each.title, table.header[each.place])] or [
        each for each in columns if keys & {title_key(each.title), title_key(table.header[each.place])}
    ]
    if len(fitting) == 1:
        return fitting[0]
    options = [table.header[each.place] for each in fitting] or [each.title for each in columns]
    problem = "" if asked is None else f"{'several columns are' if fitting else 'no column is'} `{asked}`; "
    raise InputError(
        f"{table.path}: {problem}say which column takes the grades, with {setting} and "
        f"{listing((f'`{option}`' for option in options), 'or')}."
    )
