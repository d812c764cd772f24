"""Writes grades into a course system's own export, and changes nothing else that it would import."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from grader.course.class_list import ANONYMOUS
from grader.course.export.gradebook import Gradebook
from grader.course.export.grades import Grade
from grader.course.matching import match
from grader.course.roster import FIRST_NAME_TITLES, LAST_NAME_TITLES, NAME_TITLES, Member
from grader.course.tables import Row, Spreadsheet, as_number, as_text, encoded
from grader.errors import InputError
from grader.text import first_few, number

OURS = "Tracemark: "
"""Opens our comments, so that a later export can tell them from the instructor's."""

UNGRADED = re.compile(r"-?|needs (grading|marking).*|in progress.*", re.IGNORECASE)
EXCUSED = re.compile(r"ex|excused|exempt(ed)?", re.IGNORECASE)

REPLACED = "An earlier grade was replaced"
ZERO = "Nothing that could be graded was handed in, so the grade is 0"
KEPT = "Nothing could be graded, and the cell was not empty, so left as it was"
LOCKED = "Excused or locked in the course system, so left as it was"
HELD = "HELD, so left as it was"
REPEATED = "NOT EXPORTED, since they are on more than one row; enter the grade by hand"
DRAFT = "NOT EXPORTED, since this worksheet calls the work a draft; grade again with it as the --roster"
EXTENDED = "NOT EXPORTED, since this worksheet gives them more time; grade again with it as the --roster"
LATER = "NOT EXPORTED, since this worksheet shows later work; grade a new download, with it as the --roster"
NO_RESULT = "No result, so left as it was"
BY_NAME = "Matched by name alone"
UNSURE = "NOT EXPORTED, since more than one row or result fits; enter the grade by hand"
DISPUTED = "NOT EXPORTED, since the id, the name and the address disagree; enter the grade by hand"
TEAMS = "Named like a group, and its other members have no grade; grade again with --groups FILE"
NO_ROW = "NOT EXPORTED, since the gradebook has no row for them"
BY_HAND = (UNSURE, DISPUTED, NO_ROW, REPEATED, DRAFT, EXTENDED, LATER)


@dataclass(frozen=True)
class Filled:
    table: Spreadsheet
    """With the grades in it."""
    written: int
    remarks: dict[str, list[str]]
    """The students of whom each of the sentences above is true."""

    @property
    def content(self) -> bytes:
        names = {
            self.table.column(title)
            for title in ("student", *NAME_TITLES, *FIRST_NAME_TITLES, *LAST_NAME_TITLES)
        }
        return encoded(self.table, [_guarded(row, names) for row in self.table.rows])


def fill(
    gradebook: Gradebook, grades: Sequence[Grade], scales: bool = True, individually: bool = False
) -> Filled:
    """Fills in one column.

    With `scales`, full marks become the column's own points. `individually` says that the course system
    has been told to grade a group's members one by one.
    """
    _check_can_be_filled(gradebook, grades)
    remarks: dict[str, list[str]] = defaultdict(list)
    owners = _owners(gradebook, grades, remarks)
    table, column = gradebook.table, gradebook.column
    rows = {row.line: list(row.cells) for row in table.rows}
    written: dict[str, float] = {}
    for entry in gradebook.roster.entries:
        assert entry.row is not None
        grade = owners.get(entry.student)
        if reason := _reason_to_leave(gradebook, entry, grade):
            remarks[reason].append(entry.shown)
            continue
        assert grade is not None and grade.score is not None
        scale = gradebook.maximum / grade.max_score if scales and gradebook.maximum else 1
        points = round(grade.score * scale, 2)
        before = entry.row.text(column.place)
        if not grade.earned or not (UNGRADED.fullmatch(before) or as_number(before) == points):
            remarks[REPLACED if grade.earned else ZERO].append(entry.shown)
        cells = rows[entry.row.line]
        cells[column.place] = number(points).replace(".", table.decimal_mark)
        if column.comments is not None and _may_comment(cells[column.comments]):
            cells[column.comments] = grade.comment and OURS + grade.comment
        written[entry.student] = points
        if not points and gradebook.system.with_zeros:
            remarks[gradebook.system.with_zeros].append(entry.shown)
    if not individually:
        _check_groups_agree(gradebook, owners, written)
    return Filled(
        replace(table, rows=tuple(Row(line, tuple(cells)) for line, cells in rows.items())),
        len(written),
        dict(remarks),
    )


def _check_can_be_filled(gradebook: Gradebook, grades: Sequence[Grade]) -> None:
    table, column, system = gradebook.table, gradebook.column, gradebook.system
    if any(grade.claim.origin.is_anonymous for grade in grades):
        raise InputError(f"{table.path}: no grade was written. {ANONYMOUS}")
    if column.refusal:
        raise InputError(f"{table.path}: `{column.title}` cannot take points, since {column.refusal}.")
    if all(entry.row and system.is_locked(table, entry.row, column) for entry in gradebook.roster.entries):
        raise InputError(f"{table.path}: no cell of `{column.title}` can take a grade. {system.all_locked}")


def _check_groups_agree(gradebook: Gradebook, owners: dict[str, Grade], written: dict[str, float]) -> None:
    """Stops where one member's grade would replace another's, or reach a cell that must be left alone."""
    teams = defaultdict(set)
    for student, grade in owners.items():
        teams[grade.claim.origin.team].add(written.get(student))
    split = [f"`{team}`" for team, cells in teams.items() if team and len(cells) > 1]
    if split and (setting := gradebook.system.group_setting):
        raise InputError(
            f"Nothing was written: the members of {first_few(split, 5)} do not all get one grade. {setting}"
        )


def _owners(gradebook: Gradebook, grades: Sequence[Grade], remarks: dict[str, list[str]]) -> dict[str, Grade]:
    """By the row's id. The absent come last, so that their zero never takes a row from real work."""
    roster = gradebook.roster
    owners: dict[str, Grade] = {}
    for handed_in in (True, False):
        group = [grade for grade in grades if grade.handed_in == handed_in]
        matches = match([grade.claim for grade in group], roster)
        by_name = set(matches.by_name)
        for grade in group:
            student, who = grade.claim.student, grade.claim.shown
            owners.update((entry.student, grade) for entry in matches.entries.get(student, ()))
            if student in matches.unknown_teams:
                remarks[TEAMS].append(who)
            if student in matches.disputed:
                remarks[DISPUTED].append(who)
            elif student in by_name:
                remarks[BY_NAME].append(who)
            elif student not in matches.entries:
                remarks[UNSURE if student in matches.contested else NO_ROW].append(who)
        if matches.unknown_teams:
            break  # those who seem absent may be teammates
        spoken_for = matches.spoken_for()
        roster = replace(
            roster, entries=tuple(each for each in roster.entries if each.student not in spoken_for)
        )
    if not owners and DISPUTED not in remarks:
        raise InputError(_nobody_matches(gradebook.table, grades[0], gradebook.roster.entries[0]))
    return owners


def _nobody_matches(table: Spreadsheet, grade: Grade, entry: Member) -> str:
    return (
        f"{table.path}: no result belongs to any row. The results have ids like `{grade.claim.student}`, and "
        f"the rows like `{entry.student}`. Give this assignment's own export, or grade with a --roster that "
        "has a column for each kind of id."
    )


def _reason_to_leave(gradebook: Gradebook, entry: Member, grade: Grade | None) -> str:
    assert entry.row is not None
    if grade is None:
        return NO_RESULT
    if entry.student in gradebook.roster.repeated:
        return REPEATED
    cell = entry.row.text(gradebook.column.place)
    if EXCUSED.fullmatch(cell) or gradebook.system.is_locked(gradebook.table, entry.row, gradebook.column):
        return LOCKED
    if grade.score is None:
        return HELD
    # Even `Needs Grading` stays: the work may have come after the download.
    if not grade.earned and cell not in ("", "-"):
        return KEPT
    if entry.is_draft and grade.handed_in and not grade.is_known_draft:
        return DRAFT
    if _is_after(entry.due, grade.charged_from):
        return EXTENDED
    if entry.submitted_at and not entry.is_draft and entry.submitted_at != grade.known_time:
        is_absent = not (grade.handed_in or grade.earned)
        if is_absent or _is_after(entry.submitted_at, grade.known_time or grade.uncharged_after):
            return LATER
    return ""


def _is_after(theirs: datetime | None, ours: datetime | None) -> bool:
    """Moodle gives whole minutes, on the course's clock."""
    if theirs is None or ours is None:
        return False
    return theirs.replace(tzinfo=theirs.tzinfo or ours.tzinfo).timestamp() > ours.timestamp() + 60


def _guarded(row: Row, names: set[int | None]) -> list[str]:
    """The system imports an id or a comment back, so those change only if they could run as a formula."""
    return [
        as_text(cell) if place in names or re.match(r"\s*(=|[-+@].*[(|])", cell) else cell
        for place, cell in enumerate(row.cells)
    ]


def _may_comment(cell: str) -> bool:
    return not cell.strip() or (cell.startswith(OURS) and "\n" not in cell)
