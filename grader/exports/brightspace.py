"""Brightspace: the gradebook's export, with grades as points."""

import re

from grader.course.tables import Table
from grader.errors import InputError
from grader.exports.system import Column, System

HEADING = re.compile(r"(.+?) Points Grade\b(?:.*?Max ?Points: ?([\d.,]+))?.*", re.DOTALL | re.IGNORECASE)


def _columns(table: Table) -> list[Column]:
    if table.column("org defined id", "username") is None or table.column("end-of-line indicator") is None:
        raise InputError(
            f"{table.path}: Brightspace needs the column OrgDefinedId or Username, and End-of-Line "
            "Indicator; export it again."
        )
    return [
        Column(place, found[1], found[2] or "")
        for place, title in enumerate(table.header)
        if (found := HEADING.fullmatch(title.strip()))
    ]


SYSTEM = System("Brightspace", "the file from Grades, Export, with Points grade ticked", _columns)
