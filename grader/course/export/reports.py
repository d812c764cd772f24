"""The reports as one zip that a course system hands out to their owners."""

import io
import zipfile
from collections import defaultdict
from typing import NamedTuple

from grader.course.by_hand.entries import Entry
from grader.course.by_hand.merging import with_marks
from grader.course.folder import content_of
from grader.course.hand_ins import Store
from grader.course.standing import ClassStanding, Standing, judged_result
from grader.course.student_files import report_of, whole_result
from grader.course.systems.system import System
from grader.errors import InputError


class Feedback(NamedTuple):
    content: bytes
    reports: int
    withheld: list[str]
    """The groups for whom no one report is both final and true of every member."""


def feedback_zip(system: System, standing: ClassStanding) -> Feedback:
    if system.feedback_name is None:
        raise InputError(f"--feedback: {system.name} has no feedback zip that Tracemark can write.")
    names: dict[str, Standing] = {}
    teams = defaultdict(list)
    for each in standing.standings:
        origin = each.result.origin
        teams[origin.team].append(each)
        if each.result.handed_in and not origin.disputed and (name := system.feedback_name(origin)):
            names.setdefault(name, each)
    if not names:
        raise InputError(
            f"--feedback: {system.name} places a report by the names in its own download, and these results "
            f"did not come from one. Grade the download from {system.name}, or leave --feedback out."
        )
    packed, withheld = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in names.items():
            team = each.result.origin.team
            if report := _group_report(standing, teams[team]) if team else _own_report(standing, each):
                archive.writestr(name, report)
            elif team:
                withheld.append(team)
        count = len(archive.namelist())
    return Feedback(packed.getvalue(), count, list(dict.fromkeys(withheld)))


def _own_report(standing: ClassStanding, own: Standing) -> bytes | None:
    path = standing.contents.folder.report(own.student.id)
    if own.result.holds:
        return None
    if (report := content_of(path)) is None:
        raise InputError(f"{path}: could not be written; run `tracemark grade` again to see why.")
    return report


def _group_report(standing: ClassStanding, members: list[Standing]) -> bytes | None:
    """Every member receives it, so it has nothing of any one: no name, override, penalty or own comment."""
    first, scheme = members[0], standing.contents.scheme
    if any(each.result.holds or each.student.work != first.student.work for each in members):
        return None
    common = set.intersection(*({_said(entry) for entry in each.entries} for each in members))
    entries = [entry for entry in first.entries if _said(entry) in common]
    result, _ = with_marks(judged_result(scheme, first.student), scheme, entries, {})
    if result.raw_score is None:
        return None
    result = result.model_copy(update={"score": result.raw_score, "holds": []})
    whole = whole_result(Store(standing.contents.folder), result, first.student.hand_in)
    return report_of(whole, group=result.origin.team)


def _said(entry: Entry) -> object:
    """The same for rows that were typed alike for each member."""
    return entry.model_copy(update={"id": "", "student": "", "seen": ()})
