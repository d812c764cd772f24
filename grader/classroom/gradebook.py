"""gradebook.csv: a row for each student, which a spreadsheet can open safely."""

from collections.abc import Sequence

from grader.assignment.settings import Assignment
from grader.classroom.ledger import Entry
from grader.course.cells import as_text


def gradebook(assignment: Assignment, entries: Sequence[Entry]) -> str:
    """A mark that the grader failed to give is blank."""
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
