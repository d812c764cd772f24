"""The sample class that `demo` grades, written so that nobody's own work is replaced."""

import ast
import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from grader.assignment.settings import Assignment
from grader.course.folder import Folder, checksum, content_of, write_if_changed
from grader.course.student_files import Ledger, remove_student, write_ledger
from grader.errors import InputError
from grader.record import Record
from grader.storage import remove_file
from grader.submission import Submission

STYLE_TASK = """
[[tasks]]
id = "style"
title = "Style"
kind = "manual"
points = 10
rubric.repeats = { points = 3, text = "The searches repeat each other's code" }
rubric.names = { points = 2, text = "Names do not say what they hold" }
"""
SAVED_MARKS = """student,task,points,comment,rubric,line
s001,style,,,repeats,
s001,style,,Could the other searches share this loop?,,15
"""


class Manifest(Record):
    format: Literal[1] = 1
    files: dict[str, set[int]] = Field(default_factory=dict)
    """Each file that the demo wrote, with the checksums that it may have if nobody has edited it."""


def submissions_of(folder: Folder) -> Path:
    return folder.path / "submissions"


def write_class(folder: Folder, assignment: str, submissions: Iterable[Submission]) -> list[Path]:
    """Replaces the samples of an earlier demo. Returns those that were edited, which it leaves alone."""
    _check_is_demo(folder)
    wanted = {f"{one.student}/{name}": content for one in submissions for name, content in one.files.items()}
    root = submissions_of(folder)
    with folder.locked():
        known = _manifest(folder).files
        for name, content in wanted.items():
            known.setdefault(name, set()).add(checksum(content))
        # First, so that a demo that is cut short still knows its own files.
        write_if_changed(_place(folder), Manifest(files=known).model_dump_json().encode())
        edited = [
            name for name in known if checksum(content_of(root / name)) not in {*known[name], checksum(None)}
        ]
        for name in known.keys() - edited:
            if name in wanted:
                write_if_changed(root / name, wanted[name])
            else:
                remove_file(root / name, root)
        record = folder.read_record()
        has_left = any(not (root / student).exists() for student in record.students)
        if has_left or record.assignment not in ("", assignment):  # grading would keep the earlier class
            for student in record.students:
                remove_student(folder, student)
            shutil.rmtree(folder.handed_in, ignore_errors=True)
            write_ledger(folder, Ledger())
            folder.record.unlink()
    return [root / name for name in edited]


def _check_is_demo(folder: Folder) -> None:
    if _place(folder).exists():
        return
    if os.path.lexists(submissions_of(folder)) or folder.record.exists():
        raise InputError(f"{folder.path}: holds a class that the demo did not make. Choose another --out.")


def _manifest(folder: Folder) -> Manifest:
    try:
        return Manifest.model_validate_json(content_of(_place(folder)) or b"{}")
    except ValidationError:
        return Manifest()


def _place(folder: Folder) -> Path:
    return folder.private / "demo.json"


def write_staff_class(
    folder: Folder, assignment: Assignment, right: Sequence[Submission], wrong: Sequence[Submission]
) -> Path:
    """Writes a small class with a manual task, one saved mark and one copied pair. Returns its settings."""
    works = [each.files for each in (*right[:3], *wrong[:2])]
    works.append({name: _disguised(content) for name, content in works[0].items()})
    students = [Submission(f"s{place:03}", files) for place, files in enumerate(works, 1)]
    write_class(folder, assignment.name, students)
    settings = folder.path / "assignment" / "assignment.toml"
    write_if_changed(settings, assignment.source.read_bytes() + STYLE_TASK.encode())
    if not folder.marks.exists():
        write_if_changed(folder.marks / "a.csv", SAVED_MARKS.encode())
    return settings


def _disguised(source: bytes) -> bytes:
    """A copy with other names for its variables, no comments, and a statement that does nothing."""
    tree = ast.parse(source)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    variables = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)} - arguments)
    for node in names:
        if node.id in variables:
            node.id = f"item{variables.index(node.id)}"
    for function in tree.body:
        if isinstance(function, ast.FunctionDef):
            function.body.insert(-1, ast.parse("checked = False").body[0])
    return ast.unparse(tree).encode() + b"\n"
