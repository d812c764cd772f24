"""Blackboard: the Grade Center's download for working offline."""

import re

from grader.course.tables import Table
from grader.errors import InputError
from grader.exports.system import Column, System

HEADING = re.compile(r"(?P<title>.+?) *(?:\[(?P<points>[^\[\]]*)\])? *\|\d+", re.DOTALL)


def _columns(table: Table) -> list[Column]:
    if table.column("username") is None:
        raise InputError(f"{table.path}: Blackboard needs the column Username; download it again.")
    return [
        Column(place, found["title"], _maximum(found["points"] or ""))
        for place, title in enumerate(table.header)
        # A calculated total reads `[Total Pts: up to 120]`.
        if (found := HEADING.fullmatch(title.strip())) and "up to" not in (found["points"] or "").lower()
    ]


def _maximum(points: str) -> str:
    found = re.search(r"\d(?:[\d.,\s]*\d)?", points)
    return found[0] if found else ""


SYSTEM = System("Blackboard", "the Grade Center's file from Work Offline, Download", _columns)
