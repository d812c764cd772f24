"""An assignment may borrow shipped variants and mistakes, yet have fewer tasks or other conventions."""

from dataclasses import replace

from grader.assignment.loading import load_assignment
from grader.assignment.settings import Assignment
from grader.assignment.shipped import PREFIX, locate, shipped_names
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
    if key is None or not getattr(assignment, key).startswith(PREFIX):
        return None
    shipped = [load_assignment(name) for name in shipped_names()]
    if any(each.source == assignment.source for each in shipped):
        return None
    folder = locate(assignment.folder, getattr(assignment, key))
    return next((each for each in shipped if locate(each.folder, getattr(each, key)) == folder), None)
