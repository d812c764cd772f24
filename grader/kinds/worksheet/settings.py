"""A written assignment's settings, checked."""

from dataclasses import dataclass
from typing import Any

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.errors import InputError
from grader.kinds.worksheet.question import Options, Question
from grader.kinds.worksheet.registry import TYPES
from grader.record import Settings
from grader.text import suggestion


class WorksheetSettings(Settings):
    personal: bool = True
    """False sets one sheet for the whole class."""
    instructions: str = ""


@dataclass(frozen=True)
class Slot:
    """A place on the worksheet, which each student's seed fills with a question."""

    task: Task
    type: type[Question[Any]]
    options: Options


@dataclass(frozen=True)
class SheetSpec:
    assignment: Assignment
    settings: WorksheetSettings
    groups: list[list[Slot]]
    """The slots that share each figure."""

    @property
    def file(self) -> str:
        return self.assignment.files[0]


def sheet_spec(assignment: Assignment) -> SheetSpec:
    """The worksheet of an assignment's questions."""
    source, assignment = assignment.source, assignment.only(assignment.questions)
    if not assignment.tasks:
        raise InputError(f"`{assignment.name}` is a programming assignment, so it has no worksheet.")
    if len(assignment.files) > 1:
        raise InputError(f"{source}: all questions are answered in one file; give `file` once, at the top.")
    if len({task.id.lower() for task in assignment.tasks}) < len(assignment.tasks):
        raise InputError(f"{source}: two task ids differ only in case, which answers.txt ignores.")
    settings = validated(WorksheetSettings, assignment.worksheet, Place(source, ("worksheet",)))
    groups: dict[tuple[str, str], list[Slot]] = {}
    for task in assignment.tasks:
        where = assignment.place_of(task, "options")
        slot = _slot(task, where)
        group = groups.setdefault((slot.options.figure, "" if slot.options.figure else task.id), [])
        if group:
            _check_sharing(group[0], slot, where)
        group.append(slot)
    return SheetSpec(assignment, settings, list(groups.values()))


def _slot(task: Task, where: Place) -> Slot:
    name = str(task.options.get("type", ""))
    if name not in TYPES:
        problem = f"there is no question type `{name}`" if name else "its options need a `type`"
        raise InputError(f"{where}: {problem}; {suggestion(name, TYPES)}")
    if task.checks:
        raise InputError(f"{where}: a question has points but no `checks`; remove them.")
    return Slot(task, TYPES[name], validated(TYPES[name].options, task.options, where))


def _check_sharing(first: Slot, later: Slot, where: Place) -> None:
    if later.type.family != first.type.family:
        raise InputError(
            f"{where}: `{later.options.type}` cannot share a figure with `{first.options.type}`."
        )
    if repeated := sorted(later.options.shape_keys & later.options.model_fields_set):
        raise InputError(
            f"{where}: `{repeated[0]}` belongs to task `{first.task.id}`, which sets the figure."
        )
