"""Tasks that a person marks. Until someone does, they are pending."""

from collections.abc import Container

from grader.assignment.settings import Assignment, Task
from grader.results import Marking, TaskResult
from grader.submission import Submission


def pending(task: Task) -> TaskResult:
    return TaskResult(id=task.id, title=task.title, score=None, max_score=task.points, status="pending")


class ManualMarker:
    def __init__(self, assignment: Assignment) -> None:
        self._tasks = assignment.manual_tasks

    def mark(self, submission: Submission, only: Container[str] = ()) -> Marking:
        return Marking([*map(pending, self._tasks)])

    def close(self) -> None:
        """Nothing is kept open."""
