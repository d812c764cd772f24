"""Who works with whom: Canvas's export of a group set, or a plain table of `student` and `group`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.course.matching import Claim, match
from grader.course.roster import ID_TITLES, NAME_TITLES, Member, Roster
from grader.course.tables import Row, Spreadsheet, read_table, title_key
from grader.errors import InputError
from grader.submission import Origin

CANVAS_ID = "canvas user id"
STUDENT_TITLES = (CANVAS_ID, "student", *ID_TITLES)
GROUP_TITLES = ("group name", "group", "team name", "team")
NO_GROUP = re.compile(
    r"[\W_]*(|n\W?a|nan|nil|null|none|no|false|tb[acd]|alone|solo|individual|self|unknown|un(assigned|grouped)"
    r"|no\W*(group|team|partner)|not\W*(assigned|applicable|in a group)|#\w+[/0]*[!?]|#error!?)[\W_]*",
    re.IGNORECASE,
)
"""What people and spreadsheets write where there is none. Taken for a name, it would share out one's mark."""
EXPECTED = "it needs the columns `student` and `group`, or those of Canvas's export of a group set"


def read_groups(path: Path, roster: Roster | None = None) -> list[Member]:
    """Everyone who is in a group, with what the roster knows of them."""
    table = read_table(path, _is_header, EXPECTED)
    group, version = table.column(*GROUP_TITLES), table.column("format")
    members: dict[str, Member] = {}
    spellings: dict[str, str] = {}
    for row in table.rows:
        table.check(row, version)
        if row.text(group) == "0":
            raise table.error(row, "the group `0` may mean none; leave the cell empty, or write `Group 0`.")
        if not NO_GROUP.fullmatch(row.text(group)):  # Canvas also lists those who are in no group
            name = spellings.setdefault(_group_key(row.text(group)), row.text(group))
            _enrol(table, members, _member(table, row, name))
    if not members:
        raise InputError(f"{path}: nobody below the header is in a group.")
    if roster is None:
        return list(members.values())
    claims = [Claim(each.student, each.name, Origin("groups", ids=each.ids)) for each in members.values()]
    found = match(claims, roster).entries
    known: dict[str, Member] = {}
    for member in members.values():
        if member.student in found:
            [entry] = found[member.student]
            ids = tuple(dict.fromkeys((*entry.ids, *member.ids)))
            member = replace(entry, ids=ids, groups=member.groups, row=member.row)
        _enrol(table, known, member)
    return list(known.values())


def _is_header(cells: Sequence[str]) -> bool:
    keys = set(map(title_key, cells))
    return all(keys & set(map(title_key, titles)) for titles in (STUDENT_TITLES, GROUP_TITLES))


def _group_key(name: str) -> str:
    """`Team Red` and `team  red` are one group."""
    return re.sub(r"[\s\x00-\x1f]+", "", name).casefold()


def _member(table: Spreadsheet, row: Row, group: str) -> Member:
    cells = dict(zip(STUDENT_TITLES, table.ids(row, map(table.column, STUDENT_TITLES)), strict=True))
    student = next(filter(None, cells.values()), "")
    if not student:
        raise table.error(row, f"a member of `{group}` has no id; fill it in, or delete the row.")
    if cells[CANVAS_ID]:
        cells[CANVAS_ID] = f"canvas:{student}"
    ids = tuple(dict.fromkeys(filter(None, cells.values())))
    return Member(student, row.text(table.column(*NAME_TITLES)), ids, (group,), row=row)


def _enrol(table: Spreadsheet, members: dict[str, Member], member: Member) -> None:
    first = members.setdefault(member.student, member)
    if first.groups != member.groups and first.row and member.row:
        raise table.error(
            member.row,
            f"{member.student} is also in `{first.groups[0]}`, on line {first.row.line}; keep one.",
        )
