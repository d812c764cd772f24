"""Canvas: the gradebook's export, and the zip for "Re-Upload Submissions"."""

import re

from grader.course.tables import Row, Table
from grader.errors import InputError
from grader.exports.system import Column, System
from grader.submission import Origin

ASSIGNMENT = re.compile(r"(.+?) *\(\d+\)", re.DOTALL)
PREFIX = re.compile(r"(.*?)(_LATE)?(_\d+_\d+_)")


def _columns(table: Table) -> list[Column]:
    if table.column("id") is None or len(table.header) < 4:
        raise InputError(f"{table.path}: Canvas needs the columns Student, ID and Section; export it again.")
    points = next((row for row in table.rows if _is_points_row(table, row)), None)
    return [
        Column(place, found[1], points.text(place) if points else "")
        for place, title in enumerate(table.header)
        if (found := ASSIGNMENT.fullmatch(title.strip()))
    ]


def _is_points_row(table: Table, row: Row) -> bool:
    """Sorting the sheet may have moved it, and a user may export the name as one column or two."""
    return row.text(table.column("student", "last name")).lower() == "points possible"


def _is_locked(table: Table, row: Row, column: Column) -> bool:
    """Not assigned to this student."""
    return row.text(column.place).upper() == "N/A"


def _feedback_name(origin: Origin) -> str:
    """Canvas takes the first two numbers between underscores for the ids, so the name may offer none."""
    if origin.system != "canvas" or not origin.prefix:
        return ""
    if (found := PREFIX.fullmatch(origin.prefix)) is None:
        return f"{origin.prefix}report.html"
    name = re.sub(r"_(?=\d+(_|$))", "", f"student{found[1]}" if re.match(r"\d+(_|$)", found[1]) else found[1])
    return f"{name}{found[2] or ''}{found[3]}report.html"


ALL_LOCKED = (
    "Canvas writes N/A where an assignment is not assigned, or while it is graded anonymously. Assign it, or "
    "turn off anonymous grading, and export the gradebook again."
)
SYSTEM = System("Canvas", "the file from Grades, Export", _columns, _is_locked, _feedback_name, ALL_LOCKED)
