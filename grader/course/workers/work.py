"""What travels to a worker, and what comes back."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from grader.course.lateness import composed
from grader.course.ledger import Entry
from grader.course.policy import Policy
from grader.grading.marker import Plan
from grader.kinds.registry import kind_of
from grader.results import Override, Remark
from grader.submission import Submission


@dataclass(frozen=True)
class Order:
    submission: Submission
    handed_in: bool
    fingerprint: str
    stamp: str
    """Equal for two orders only if they must give the same result.json and report."""
    stored: bytes | None = None
    """An earlier result.json, to use instead of running the code if its fingerprint is this one."""
    earlier_overrides: tuple[Override, ...] = ()
    """Those of the earlier result, which know the work that they were made for."""
    earlier_remarks: tuple[tuple[str, Remark], ...] = ()
    """The same for marks by hand, each with its task's id."""


@dataclass(frozen=True)
class Graded:
    """Ready to be written, so that the one process that writes has little else to do."""

    entry: Entry
    result: bytes
    report: bytes
    reused: bool = False
    """The raw mark is the stored one."""


@dataclass(frozen=True)
class ClassSetup:
    """What is the same for the whole class. Each worker is sent it once."""

    plan: Plan
    policy: Policy
    require_sandbox: bool

    def order(self, submission: Submission, handed_in: bool) -> Order:
        fingerprint = self.plan.fingerprint(submission) if handed_in else f"absent-{self.plan.digest}"
        student = composed(submission.student)
        by_hand = self.policy.overrides.get(student), self.policy.marks.get(student)
        facts = ascii((fingerprint, replace(submission, files={}, documents={}), self._rules_digest, by_hand))
        return Order(submission, handed_in, fingerprint, hashlib.sha256(facts.encode()).hexdigest())

    def portable(self) -> "ClassSetup":
        """The setup for a worker that cannot read the assignment's folder, as a pytest task would."""
        assignment, key = self.plan.assignment, self.plan.key
        tasks = {task.id: task for task in assignment.tasks}
        for task in assignment.code_tasks:
            options = kind_of(task, assignment).released_options(key.tasks[task.id].weights)
            tasks[task.id] = task.model_copy(update={"options": options})
        without_files = assignment.model_copy(update={"tasks": [*tasks.values()], "cases": []})
        return replace(self, plan=replace(self.plan, assignment=without_files))

    @cached_property
    def _rules_digest(self) -> str:
        """Without the overrides and marks, so that one student's appeal redraws no other report."""
        return hashlib.sha256(ascii(replace(self.policy, overrides={}, marks={})).encode()).hexdigest()
