"""Finds an assignment by name or path, and reads its settings."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath

from grader.assignment.interfaces import course_settings, with_interface
from grader.assignment.settings import MANUAL, QUESTION, Assignment, Task
from grader.assignment.shipped import ROOT, shipped_names
from grader.assignment.suite import with_suites
from grader.assignment.tables import read_toml, validated
from grader.errors import InputError
from grader.text import suggestion

GRADEBOOK_COLUMNS = {"student", "score", "max_score"}


def load_assignment(name: str | Path) -> Assignment:
    source = _source(str(name))
    assignment = validated(Assignment, read_toml(source) | {"source": source.resolve()}, str(source))
    tasks = [with_interface(_completed(task, assignment), assignment) for task in assignment.tasks]
    completed = {"tasks": tasks, "title": assignment.title or assignment.name, **course_settings(assignment)}
    assignment = assignment.model_copy(update=completed)
    if complaint := _complaint(assignment):
        raise InputError(f"{source}: {complaint}")
    return assignment.model_copy(update={"cases": with_suites(assignment)})


def _source(name: str) -> Path:
    """A shipped name always means the shipped assignment; `./search` means a folder."""
    if name in shipped_names():
        return ROOT / "assignments" / name / "assignment.toml"
    path = Path(name)
    if path.is_dir():
        return path / "assignment.toml"
    if path.is_file():
        return path
    raise InputError(f"No assignment or folder is called `{name}`; {suggestion(name, shipped_names())}")


def _completed(task: Task, assignment: Assignment) -> Task:
    file = task.file or assignment.file
    if task.kind == QUESTION and (assignment.code_tasks or not file):  # the assignment's file is the code's
        file = task.file or "answers.txt"
    defaults = {"file": file, "function": task.function or task.id, "title": task.title or task.id}
    return task.model_copy(update=defaults)


def _complaint(assignment: Assignment) -> str:
    ids = Counter(task.id for task in assignment.tasks)
    for task in assignment.tasks:
        if ids[task.id] > 1 or task.id in GRADEBOOK_COLUMNS:
            return f"the task id `{task.id}` is taken; choose another."
        if task.kind == QUESTION and any(other.file == task.file for other in assignment.code_tasks):
            return f"the question `{task.id}` is answered in a file of code; remove its `file`."
        if complaint := _complaint_about_marking(task):
            return complaint
        if task.kind != MANUAL and (not task.file or PurePosixPath(task.file).name != task.file):
            return f'task `{task.id}` needs the name of the file to hand in; add `file = "solution.py"`.'
        if task.checks and not any(task.checks.values()):
            return f"every check of task `{task.id}` has weight 0; give one a weight."
    for package in assignment.packages:
        if not re.fullmatch(r"[\w.-]+", package):
            return f'`packages` takes bare names such as "numpy", not `{package}`.'
    for place, cases in enumerate(assignment.cases, 1):
        if cases.count > 1 and not cases.generator:
            return f"in [cases] number {place}, `count` needs a `generator`; add one, or remove `count`."
        for name in cases.tasks:
            if name not in ids:
                return f"in [cases] number {place}, unknown task `{name}`; {suggestion(name, ids)}"
            if assignment.code_tasks and name not in (task.id for task in assignment.code_tasks):
                return f"in [cases] number {place}, `{name}` is not code, so it has no cases; remove it."
    return ""


def _complaint_about_marking(task: Task) -> str:
    if task.rubric and not task.is_by_hand:
        return f'task `{task.id}` is marked automatically; a `rubric` goes with `kind = "manual"`.'
    if task.kind != MANUAL:
        return (
            f'task `{task.id}` takes one `file`; `files` goes with `kind = "manual"`.' if task.files else ""
        )
    if task.checks or task.options:
        return f"the manual task `{task.id}` has no `checks` or `options`; it takes `rubric` and `files`."
    if stray := [name for name in (task.file, *task.files) if name and PurePosixPath(name).name != name]:
        return f"task `{task.id}` names `{stray[0]}`; give the name of a file, with no folder."
    return ""
