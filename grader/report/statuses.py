"""A task's status as the pages show it: after overrides, and by a sign and a word, not colour alone."""

from typing import NamedTuple

from grader.results import Result, Status, TaskResult, status_of


class Shown(NamedTuple):
    sign: str
    word: str


STATUSES: dict[Status, Shown] = {
    "passed": Shown("✓", "passed"),
    "partial": Shown("◐", "partly right"),
    "failed": Shown("✗", "failed"),
    "missing": Shown("○", "not attempted"),
    "error": Shown("!", "not marked"),
}


def final_tasks(result: Result) -> list[TaskResult]:
    """With the marks that the instructor set, so that the pages agree with the gradebook."""
    tasks = list(result.tasks)
    for override in result.overrides:
        for index, task in enumerate(tasks):
            if task.id == override.task:
                status = status_of(override.score, task.max_score)
                tasks[index] = task.model_copy(update={"score": override.score, "status": status})
    return tasks
