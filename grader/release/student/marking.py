"""Marks the working copy in a student's repository, by the same road as grading."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course.intake.nodes import on_disk
from grader.course.intake.placing import placed
from grader.course.intake.required_files import wanted_by
from grader.grading.code_marker import CodeMarker, Evidence
from grader.grading.loading import laid_out
from grader.grading.marker import Plan, result_of
from grader.results import Result, TaskResult

REPORT = "report.html"
NOT_WORK = ("tests", REPORT, "README.md", "pytest.ini", "requirements.txt")


@dataclass(frozen=True)
class Marked:
    result: Result
    evidence: dict[str, Evidence]
    files: list[str]
    """Those that the student's code could import."""

    def task(self, name: str) -> TaskResult:
        return next(task for task in self.result.tasks if task.id == name)


def mark_working_copy(plan: Plan, folder: Path, tasks: Collection[str]) -> Marked:
    nodes = [node for node in on_disk(folder).children() if node.name not in NOT_WORK]
    submission = placed(folder.name, nodes, wanted_by(plan.assignment))
    chosen = [task for task in plan.assignment.tasks if task.id in tasks]
    assignment = plan.assignment.only(chosen)
    with closing(CodeMarker(assignment, plan.key)) as marker:
        marking = marker.mark(submission)
    if submission.refusal:
        marking.notes.insert(0, submission.refusal)
    result = result_of(replace(plan, assignment=assignment), submission, marking)
    return Marked(result, marker.evidence, list(laid_out(plan.key, submission.files)))
