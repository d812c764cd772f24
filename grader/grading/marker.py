"""The one door into grading: plan once, then turn each submission into a result."""

import hashlib
import traceback
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from grader.assignment.settings import Assignment
from grader.results import Failure, Result, Status, TaskResult
from grader.scenes import Comparison
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.assignment.key import Key


@dataclass(frozen=True)
class Plan:
    """All that a worker needs, on any machine. It can be pickled, and it holds the secret."""

    assignment: Assignment
    secret: str | None
    """None where only the public cases are run."""
    digest: str
    """Of the assignment's files, the secret and the grader."""
    key: "Key | None" = None
    """None for a written assignment."""

    def fingerprint(self, submission: Submission) -> str:
        return hashlib.sha256((self.digest + submission.digest()).encode()).hexdigest()


@dataclass(frozen=True)
class Marking:
    tasks: list[TaskResult]
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    worksheet: str = ""
    confinement: list[str] = field(default_factory=list)


class Examiner(Protocol):
    def examine(self, submission: Submission) -> Marking: ...

    def close(self) -> None: ...


class Marker:
    """Grades submissions one at a time. Make one per worker and keep it: it is warm."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._examiner = _examiner(plan)

    def __enter__(self) -> "Marker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._examiner.close()

    def mark(self, submission: Submission) -> Result:
        """The raw result, before any late penalty or override. A grader fault is a result too."""
        if submission.refusal:
            refusal = Failure(code="refused", fact=submission.refusal)
            return result_of(self.plan, submission, _unmarked(self.plan, "missing", refusal, refusal.fact))
        try:
            return result_of(self.plan, submission, self._examiner.examine(submission))
        except Exception as error:
            return faulty_result(self.plan, submission, describe_fault(error))


GRADER_FAULT = Failure(
    code="grader-fault", fact="The grader failed here, not your work. Your instructor will grade it again."
)


def describe_fault(error: BaseException) -> str:
    """For the instructor: what went wrong, and where."""
    frames = traceback.extract_tb(error.__traceback__)
    where = f" (in {frames[-1].name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"


def faulty_result(plan: Plan, submission: Submission, cause: str) -> Result:
    return result_of(plan, submission, _unmarked(plan, "error", GRADER_FAULT, f"Grader fault: {cause}"))


def result_of(plan: Plan, submission: Submission, marking: Marking) -> Result:
    scores = [task.score for task in marking.tasks if task.score is not None]
    score = round(sum(scores), 6) if len(scores) == len(marking.tasks) else None
    return Result(
        assignment=plan.assignment.name,
        title=plan.assignment.title,
        student=submission.student,
        name=submission.name,
        origin=submission.origin,
        score=score,
        raw_score=score,
        max_score=plan.assignment.max_score,
        tasks=marking.tasks,
        notes=[*submission.notes, *marking.notes],
        flags=[*submission.flags, *marking.flags],
        comparisons=marking.comparisons,
        worksheet=marking.worksheet,
        confinement=marking.confinement,
        fingerprint=plan.fingerprint(submission),
    )


def _unmarked(plan: Plan, status: Status, failure: Failure, flag: str) -> Marking:
    score = None if status == "error" else 0.0
    tasks = [
        TaskResult(
            id=task.id, title=task.title, score=score, max_score=task.points, status=status, failure=failure
        )
        for task in plan.assignment.tasks
    ]
    return Marking(tasks, flags=[flag])


def _examiner(plan: Plan) -> Examiner:
    if plan.assignment.is_written:
        from grader.questions.examiner import WorksheetExaminer

        return WorksheetExaminer(plan.assignment, plan.secret)
    from grader.grading.examiner import CodeExaminer

    assert plan.key is not None
    return CodeExaminer(plan.assignment, plan.key)
