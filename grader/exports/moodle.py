"""Moodle: the offline grading worksheet, and the zip of feedback files."""

from grader.course.moodle_worksheet import places_in
from grader.course.tables import Row, Table
from grader.errors import InputError
from grader.exports.system import Column, System
from grader.submission import Origin


def _columns(table: Table) -> list[Column]:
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


def _column(table: Table, place: int, maximum: int | None, comments: int | None) -> Column:
    points = next(filter(None, (row.text(maximum) for row in table.rows)), "")
    return Column(place, table.header[place].strip(), points, comments)


def _is_locked(table: Table, row: Row, column: Column) -> bool:
    return row.text(table.column("grade can be changed")).lower() == "no"


def _feedback_name(origin: Origin) -> str:
    return f"{origin.prefix}report.html" if origin.system == "moodle" and origin.prefix else ""


SYSTEM = System(
    "Moodle", "the assignment's file from Download grading worksheet", _columns, _is_locked, _feedback_name
)
