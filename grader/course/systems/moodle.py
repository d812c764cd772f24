"""Moodle: folders, or files, named `<Full Name>_<participant id>_assignsubmission_file`."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from grader.course.intake.nodes import Node
from grader.course.systems.layout import HandIn, Layout, inside
from grader.course.systems.moodle_worksheet import places_in
from grader.course.systems.system import Column, System
from grader.course.tables import Row, Spreadsheet
from grader.errors import InputError
from grader.submission import Origin

NAME = re.compile(r"(.*?)(?:_(\d*))?_assignsubmission_([a-z]+)(_?)(.*)")
"""The default group, of those who are in no other, has no id."""
NO = frozenset(
    (
        *("no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "nem", "nu", "ei", "hayır", "tidak"),
        *("нет", "ні", "не", "όχι", "không", "いいえ", "否", "아니오", "아니요"),
        *("لا", "לא", "خیر"),
    )
)


def recognise(nodes: Sequence[Node], known_ids: Collection[str]) -> Layout | None:
    by_participant = defaultdict(list)
    unplaced = []
    for node in nodes:
        found = NAME.fullmatch(node.name)
        if found and (node.kind == "folder" or (node.kind == "file" and found[5])):
            by_participant[found[2] or found[1]].append((found, node))
        else:
            unplaced.append(node)
    return Layout("moodle", [_attempt(parts) for parts in by_participant.values()], unplaced)


def _attempt(parts: list[tuple[re.Match[str], Node]]) -> HandIn:
    found, node = min(parts, key=lambda part: part[0][3] != "file")
    name, participant = found[1].replace("_", " ").strip(), found[2]
    # Moodle splits the names in a feedback zip at underscores, so the student's name may have none.
    end = f"{found[4]}/" if node.kind == "folder" else "_"
    prefix = f"{name}_{participant}_assignsubmission_{found[3]}{end}" if participant else ""
    return HandIn(
        participant or name,
        [each for found, node in parts for each in inside(node, found[5])],
        Origin("moodle", prefix, (f"moodle:{participant or 0}",)),
        name="" if name == "Participant" else name,
    )


def _columns(table: Spreadsheet) -> list[Column]:
    if table.column("scale") is not None:
        raise InputError(f"{table.path}: the assignment is graded on a scale; set its grade type to Point.")
    grade = table.column("grade")
    if grade is None or table.column("identifier") is None:
        places = places_in(table)
        if places.grade is not None:
            return [_column(table, places.grade, places.grade + 1, places.comments)]
    if grade is None:
        raise InputError(
            f"{table.path}: no column of grades is followed by the maximum grade. Download the worksheet "
            "again, and check that the assignment's grade type is Point."
        )
    if table.column("last modified (grade)") is None:
        raise InputError(f"{table.path}: Moodle needs the column `Last modified (grade)`; download it again.")
    return [_column(table, grade, table.column("maximum grade"), table.column("feedback comments"))]


def _column(table: Spreadsheet, place: int, maximum: int | None, comments: int | None) -> Column:
    points = next(filter(None, (row.text(maximum) for row in table.rows)), "")
    return Column(place, table.header[place].strip(), points, comments)


def _is_locked(table: Spreadsheet, row: Row, column: Column) -> bool:
    """`Grade can be changed` follows the maximum, or else the state of the marking that follows that."""
    if (place := table.column("grade can be changed")) is not None:
        return row.text(place).casefold() in NO
    places = range(column.place + 2, min(column.place + 4, column.comments or len(table.header)))
    return any(row.text(place).casefold() in NO for place in places)


def _feedback_name(origin: Origin) -> str:
    return f"{origin.prefix}report.html" if origin.system == "moodle" and origin.prefix else ""


SYSTEM = System(
    "Moodle",
    "the assignment's file from Download grading worksheet",
    _columns,
    _is_locked,
    _feedback_name,
    has_one_assignment=True,
    with_feedback="Upload the worksheet first, then the zip. After the zip, Moodle would skip its rows.",
    with_zeros="If the assignment has several markers, Moodle skips a grade of 0, so check these there",
)
