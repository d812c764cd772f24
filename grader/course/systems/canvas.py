"""Canvas: files named `<name>[_LATE]_<user id>_<attachment id>_<file>`."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import median
from typing import NamedTuple

from grader.course.intake.names import UUID, is_archive
from grader.course.intake.nodes import Node
from grader.course.systems.layout import HandIn, Layout
from grader.course.systems.system import Column, System
from grader.course.tables import Row, Spreadsheet
from grader.errors import InputError
from grader.submission import Origin

IDS = re.compile(r"(?=_([1-9]\d{0,19})_(?:([1-9]\d{0,19})_(.+)|((?:text|link)\.html))$)")
ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d{1,20})_(.+)|((?:text|link)\.html))")
REUSED_NAME = re.compile(rf"-(?:{UUID}|\d+)(?=\.|$)")


class Upload(NamedTuple):
    name: str
    late: bool
    user: str
    attachment: str
    file: str
    node: Node


def recognise(nodes: Sequence[Node], known_ids: Collection[str]) -> Layout | None:
    readings = [_readings(node) if node.kind == "file" else [] for node in nodes]
    plain = [options[0] for options in readings if len(options) == 1]
    known = {*known_ids, *(upload.user for upload in plain)}
    usual = _usual_lengths(plain)
    by_user = defaultdict(list)
    for options in filter(None, readings):
        upload = min(options, key=lambda option: (option.user not in known, _oddness(option, usual)))
        by_user[upload.user].append(upload)
    if not _is_canvas(list(by_user.values())):
        return None
    unplaced = [node for node, options in zip(nodes, readings, strict=True) if not options]
    return Layout("canvas", [_attempt(uploads) for uploads in by_user.values()], unplaced)


def _readings(node: Node) -> list[Upload]:
    """Several where the student's name ends in a number, or the file's begins with one."""
    if found := ANONYMOUS.fullmatch(node.name):
        return [Upload("", bool(found[1]), found[2], found[3] or "", found[4] or found[5], node)]
    uploads = []
    for found in IDS.finditer(node.name):
        before = node.name[: found.start()]
        name = re.sub(r"_(LATE|late)$", "", before)
        if "_LATE_" not in name and name == name.lower():
            uploads.append(Upload(name, name != before, found[1], found[2] or "", found[3] or found[4], node))
    return [upload for upload in uploads if upload.late] or uploads


def _usual_lengths(uploads: list[Upload]) -> tuple[float, float] | None:
    if not (files := [upload for upload in uploads if upload.attachment]):
        return None
    return median(len(each.user) for each in files), median(len(each.attachment) for each in files)


def _oddness(upload: Upload, usual: tuple[float, float] | None) -> float:
    if usual is None:
        return -min(len(upload.user), len(upload.attachment))
    return abs(len(upload.user) - usual[0]) + abs(len(upload.attachment) - usual[1])


def _is_canvas(students: list[list[Upload]]) -> bool:
    """Names like `cs101_2026_1_ann.zip` fit the pattern too, but would make many students into one."""
    uploads = [upload for own in students for upload in own]
    if any(len({upload.name for upload in own}) > 2 for own in students):
        return False
    if not all(is_archive(upload.file) for upload in uploads):
        return True
    mixed = sum(len({(each.name, REUSED_NAME.sub("", each.file)) for each in own}) > 1 for own in students)
    return 2 * mixed < len(students) and len({upload.attachment for upload in uploads}) >= len(students)


def _attempt(uploads: list[Upload]) -> HandIn:
    """Canvas exports one attempt, so every file is kept, but for a module that was uploaded twice in it.

    The later upload has the greater attachment id.
    """
    modules = {upload.file for upload in uploads if upload.file.endswith(".py")}
    latest: dict[str, Upload] = {}
    remarks = []
    for upload in sorted(uploads, key=lambda each: (int(each.attachment or 0), each.file), reverse=True):
        first_name = REUSED_NAME.sub("", upload.file)
        kept = latest.setdefault(first_name if first_name in modules else upload.file, upload)
        if kept is not upload:
            remarks.append(f"{kept.file} was uploaded after {upload.file}, and was used in its place.")
    last = next(iter(latest.values()))
    prefix = last.node.name.removesuffix(last.file)
    return HandIn(
        last.user,
        [upload.node.named(upload.file) for upload in latest.values()],
        Origin("canvas", prefix, (f"canvas:{last.user}",)),
        name=last.name,
        marked_late=any(upload.late for upload in latest.values()),
        remarks=tuple(remarks),
    )


ASSIGNMENT = re.compile(r"(.+?) *\(\d+\)", re.DOTALL)
PREFIX = re.compile(r"(.*?)(_LATE)?(_\d+_\d+_)")


def _columns(table: Spreadsheet) -> list[Column]:
    if table.column("id") is None or len(table.header) < 4:
        raise InputError(f"{table.path}: Canvas needs the columns Student, ID and Section; export it again.")
    points = next((row for row in table.rows if _is_points_row(table, row)), None)
    return [
        Column(place, found[1], points.text(place) if points else "", refusal=_refusal(table, place))
        for place, title in enumerate(table.header)
        if (found := ASSIGNMENT.fullmatch(title.strip()))
    ]


def _refusal(table: Spreadsheet, place: int) -> str:
    if any(row.text(place).lower() in ("complete", "incomplete") for row in table.rows):
        return "it is graded as complete or incomplete; set its `Display Grade as` to Points"
    return ""


def _is_points_row(table: Spreadsheet, row: Row) -> bool:
    """Sorting the sheet may have moved it, and a user may export the name as one column or two."""
    return row.text(table.column("student", "last name")).lower() == "points possible"


def _is_locked(table: Spreadsheet, row: Row, column: Column) -> bool:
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
GROUP_SETTING = (
    "Canvas gives one member's grade to the whole group, unless the assignment has `Assign Grades to Each "
    "Student Individually` turned on. Turn that on, and then add --individually to this command."
)
SYSTEM = System(
    "Canvas",
    "the file from Grades, Export",
    _columns,
    _is_locked,
    _feedback_name,
    ALL_LOCKED,
    group_setting=GROUP_SETTING,
)
