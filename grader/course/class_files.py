"""The two files about the whole class: the gradebook and the class page."""

import hashlib
from collections.abc import Sequence

from grader.assignment.settings import Assignment
from grader.course.folder import Folder, content_of, write_if_changed
from grader.course.ledger import Entry, checksum, unpacked
from grader.course.tables import as_text
from grader.grading.marker import Plan


def update_overview(
    folder: Folder, plan: Plan, entries: Sequence[Entry], notices: list[str], last: str
) -> str:
    """Writes both files, unless nothing has changed. Returns the stamp to pass as `last` next time."""
    facts = ascii((plan.digest, notices, [(entry.stamp, entry.result_checksum) for entry in entries]))
    if _stamp(folder, facts) == last:
        return last
    from grader.report.index import class_page

    page = class_page(plan.assignment.title, unpacked(entry.summary for entry in entries), notices)
    write_if_changed(folder.index, page.encode(errors="backslashreplace"))
    write_if_changed(folder.gradebook, gradebook(plan.assignment, entries).encode(errors="backslashreplace"))
    return _stamp(folder, facts)


def _stamp(folder: Folder, facts: str) -> str:
    written = [checksum(content_of(path)) for path in (folder.gradebook, folder.index)]
    return hashlib.sha256(f"{facts}{written}".encode()).hexdigest()


def gradebook(assignment: Assignment, entries: Sequence[Entry]) -> str:
    """The text of gradebook.csv. A mark that is pending, or that the grader failed to give, is blank."""
    import pandas as pd

    columns: dict[str, Sequence[str | float | None]] = {
        "student": [as_text(entry.student) for entry in entries],
        "score": [entry.score for entry in entries],
        "max_score": [assignment.max_score] * len(entries),
        **{task.id: [entry.task_scores[task.id] for entry in entries] for task in assignment.tasks},
    }
    for title, cells in _extras(entries).items():
        columns[f"_{title}" if title in columns else title] = cells  # no task's id starts so
    return pd.DataFrame(columns).to_csv(index=False, lineterminator="\n")


def _extras(entries: Sequence[Entry]) -> dict[str, Sequence[str | float | None]]:
    extras: dict[str, Sequence[str | float | None]] = {}
    if any(entry.name for entry in entries):
        extras["name"] = [as_text(entry.name) for entry in entries]
    if not all(entry.handed_in for entry in entries):
        extras["handed_in"] = ["yes" if entry.handed_in else "no" for entry in entries]
    if any(entry.score != entry.raw_score for entry in entries):
        extras["raw_score"] = [entry.raw_score for entry in entries]
    if any(entry.penalty for entry in entries):
        extras["penalty"] = [entry.penalty for entry in entries]
    return extras
