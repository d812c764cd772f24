"""Reads back a folder that `grade` wrote."""

import os
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from grader.assignment.loading import load_assignment
from grader.assignment.settings import Assignment
from grader.assignment.shipped import shipped_names
from grader.course.folder import Folder
from grader.errors import InputError
from grader.results import Result


def read_results(path: Path) -> Iterator[Result]:
    """Each student's result in turn, so that a large class is never held whole."""
    folder = Folder(path)
    record = folder.read_record() if path.is_dir() else None
    if record and not record.finished:
        raise InputError(
            f"{path}: grading is under way or was cut short; let `tracemark grade` finish first."
        )
    listed = record.students if record else []
    students = listed or sorted(file.parent.name for file in folder.students.glob("*/result.json"))
    if not students:
        raise InputError(
            f"{path}: holds no results; give the folder that `tracemark grade` wrote with --out."
        )
    names = set()
    for student in students:
        result = _result(folder.result(student))
        names.add(result.assignment)
        if len(names) > 1:
            raise InputError(f"{path}: holds results of several assignments; grade each into its own folder.")
        yield result


def _result(path: Path) -> Result:
    try:
        return Result.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError) as error:
        raise InputError(
            f"{path}: missing, damaged or from a later Tracemark; run `tracemark grade` again."
        ) from error


def assignment_of(folder: Folder) -> Assignment:
    """The assignment that the folder was last graded with."""
    record = folder.read_record()
    if not record.assignment:
        raise InputError(
            f"{folder.path}: holds no results; give the folder that `tracemark grade` wrote with --out."
        )
    if record.source in shipped_names():
        return load_assignment(record.source)
    source = Path(os.path.normpath(folder.path.resolve() / record.source))
    if not source.is_file():
        raise InputError(f"{folder.path}: its assignment cannot be found; run `tracemark grade` on it again.")
    return load_assignment(source)
