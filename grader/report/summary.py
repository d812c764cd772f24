"""The little of a result that the class page needs, so that a large class is never held whole."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.report.pages import final_tasks
from grader.results import Lateness, Override, Result, Status, TaskResult

LONGEST_FACT = 240


class CheckSummary(NamedTuple):
    id: str
    title: str
    passed: bool


@dataclass(frozen=True, slots=True)
class TaskSummary:
    id: str
    title: str
    score: float | None
    max_score: float
    status: Status
    checks: tuple[CheckSummary, ...]
    mistakes: tuple[str, ...]
    explanations: tuple[tuple[str, str], ...]
    """Each mistake's id, with what it is."""
    signature: str
    fact: str
    """What went wrong, where no mistake names it."""


@dataclass(frozen=True, slots=True)
class Summary:
    student: str
    name: str
    score: float | None
    raw_score: float | None
    max_score: float
    tasks: tuple[TaskSummary, ...]
    flags: tuple[str, ...]
    lateness: Lateness | None
    overrides: tuple[Override, ...]
    worksheet: str
    handed_in: bool

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(mistake for task in self.tasks for mistake in task.mistakes))


def summarise(result: Result) -> Summary:
    return Summary(
        student=result.student,
        name=result.name,
        score=result.score,
        raw_score=result.raw_score,
        max_score=result.max_score,
        tasks=tuple(map(_task, final_tasks(result))),
        flags=tuple(result.flags),
        lateness=result.lateness,
        overrides=tuple(result.overrides),
        worksheet=result.worksheet,
        handed_in=result.handed_in,
    )


def _task(task: TaskResult) -> TaskSummary:
    fact = task.failure.fact if task.failure and not task.mistakes else ""
    return TaskSummary(
        id=task.id,
        title=task.title or task.id,
        score=task.score,
        max_score=task.max_score,
        status=task.status,
        checks=tuple(CheckSummary(check.id, check.title, check.passed) for check in task.checks),
        mistakes=tuple(task.mistakes),
        explanations=tuple((advice.id, advice.explanation) for advice in task.advice),
        signature=task.signature,
        fact=fact if len(fact) <= LONGEST_FACT else fact[:LONGEST_FACT] + "…",
    )
