"""An assignment may take shipped variants and mistakes, yet have fewer tasks or other conventions."""

from dataclasses import replace
from pathlib import Path

from grader.assignment.loading import load_assignment
from grader.assignment.settings import Assignment
from grader.assignment.shipped import PREFIX, locate, shipped_names
from grader.assignment.solutions import mistake_folders
from grader.errors import AssignmentError
from grader.grading.audit.findings import finding_of
from grader.grading.marker import Marker
from grader.grading.planning import make_plan
from grader.submission import Sample

FOLDERS = {"variant": "variants", "mistake": "mistakes"}


def is_ruled_out(sample: Sample, assignment: Assignment, secret: str) -> bool:
    """Whether the lender's own cases leave a gap too, given the borrower's tasks and conventions."""
    if (lender := _lender(assignment, FOLDERS.get(sample.role))) is None:
        return False
    key = FOLDERS[sample.role]
    if all(
        path.stem != sample.submission.student for each in _folders(lender, key) for path in each.glob("*")
    ):
        return False  # the author's own
    try:
        plan = make_plan(lender.model_copy(update={"conventions": assignment.conventions}), secret)
    except AssignmentError:
        return False
    with Marker(plan) as marker:
        result = marker.mark(sample.submission)
    functions = {task.function for task in assignment.tasks}
    shared = {task.id for task in lender.tasks if task.function in functions}
    tasks = [task for task in result.tasks if task.id in shared]
    finding = finding_of(replace(sample, tasks=()), tasks, result.flags, named=True)
    return bool(finding.gap) and not finding.is_fault


def _lender(assignment: Assignment, key: str | None) -> Assignment | None:
    if key and assignment.copied_from:
        return load_assignment(assignment.copied_from)
    if key is None or not all(name.startswith(PREFIX) for name in _names(assignment, key)):
        return None
    shipped = [load_assignment(name) for name in shipped_names()]
    if any(each.source == assignment.source for each in shipped):
        return None
    return next((each for each in shipped if _folders(each, key) == _folders(assignment, key)), None)


def _names(assignment: Assignment, key: str) -> list[str]:
    return mistake_folders(assignment) if key == "mistakes" else [assignment.variants]


def _folders(assignment: Assignment, key: str) -> list[Path]:
    return [locate(assignment.folder, name) for name in _names(assignment, key)]
