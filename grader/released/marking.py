"""Marks the working copy in a student's repository, by the same road as grading."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.assignment.key import Key
from grader.assignment.settings import Assignment
from grader.grading.attempts import Attempt
from grader.grading.examiner import CodeExaminer
from grader.grading.investigation import Findings
from grader.grading.loading import laid_out
from grader.grading.marker import Plan, result_of
from grader.grading.trials import Outcome, Subject
from grader.intake.nodes import on_disk
from grader.intake.placing import placed
from grader.intake.wanted import wanted_by
from grader.results import Result, TaskResult

REPORT = "report.html"
NOT_WORK = ("tests", REPORT, "README.md", "pytest.ini", "requirements.txt")


@dataclass
class Evidence:
    """What lies behind one task's result."""

    attempt: Attempt
    findings: Findings = field(default_factory=Findings)

    def failing(self, check: str) -> list[Outcome]:
        """The smallest first."""
        found = [outcome for outcome in self.attempt.failures if check in outcome.failed]
        return sorted(found, key=lambda each: (each.skipped, self.attempt.judge.kind.size(each.case.content)))


@dataclass(frozen=True)
class Marked:
    result: Result
    evidence: dict[str, Evidence]
    files: list[str]
    """Those that the student's code could import."""

    def task(self, name: str) -> TaskResult:
        return next(task for task in self.result.tasks if task.id == name)


class _Witness(CodeExaminer):
    def __init__(self, assignment: Assignment, key: Key) -> None:
        super().__init__(assignment, key)
        self.evidence: dict[str, Evidence] = {}

    def _task_result(self, subject: Subject, attempt: Attempt) -> TaskResult:
        self.evidence[attempt.judge.kind.task.id] = Evidence(attempt)
        return super()._task_result(subject, attempt)

    def _investigated(self, subject: Subject, attempt: Attempt) -> Findings:
        findings = super()._investigated(subject, attempt)
        self.evidence[attempt.judge.kind.task.id].findings = findings
        return findings


def mark_working_copy(plan: Plan, folder: Path, tasks: Collection[str]) -> Marked:
    assert plan.key is not None
    nodes = [node for node in on_disk(folder).children() if node.name not in NOT_WORK]
    submission = placed(folder.name, nodes, wanted_by(plan.assignment))
    chosen = [task for task in plan.assignment.tasks if task.id in tasks]
    assignment = plan.assignment.model_copy(update={"tasks": chosen})
    examiner = _Witness(assignment, plan.key)
    try:
        marking = examiner.examine(submission)
    finally:
        examiner.close()
    if submission.refusal:
        marking.notes.insert(0, submission.refusal)
    result = result_of(replace(plan, assignment=assignment), submission, marking)
    return Marked(result, examiner.evidence, list(laid_out(plan.key, submission.files)))
