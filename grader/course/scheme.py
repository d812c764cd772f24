"""The little of an assignment that a graded folder keeps, so that it can be marked and exported anywhere."""

from pydantic import Field

from grader.assignment.settings import Assignment, Deduction
from grader.course.tables import title_key
from grader.record import Record
from grader.text import suggestion


class Part(Record):
    """One task."""

    id: str
    title: str
    points: float
    file: str = ""
    is_by_hand: bool = False
    rubric: dict[str, Deduction] = Field(default_factory=dict)


class Scheme(Record):
    name: str
    title: str
    tasks: list[Part]
    files: list[str] = Field(default_factory=list)
    documents: list[str] = Field(default_factory=list)

    @property
    def max_score(self) -> float:
        return round(sum(self.points.values()), 6)

    @property
    def points(self) -> dict[str, float]:
        return {task.id: task.points for task in self.tasks}

    def task_named(self, cell: str) -> Part | None:
        """The task that a cell names, or None for the total. Raises ValueError."""
        alike = [task for task in self.tasks if cell == task.id] or [
            task for task in self.tasks if title_key(cell) in map(title_key, (task.id, task.title))
        ]
        if cell and len(alike) == 1:
            return alike[0]
        if cell.lower() in ("", "total"):
            return None
        raise ValueError(f"unknown task `{cell}`; {suggestion(cell, [*self.points, 'total'])}")


def scheme_of(assignment: Assignment) -> Scheme:
    tasks = [
        Part(is_by_hand=task.is_by_hand, **task.model_dump(include=set(Part.model_fields)))
        for task in assignment.tasks
    ]
    return Scheme(
        name=assignment.name,
        title=assignment.title,
        tasks=tasks,
        files=assignment.files,
        documents=assignment.documents,
    )
