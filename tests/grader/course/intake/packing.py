"""Builds what students and course systems hand in."""

import io
import json
import tarfile
import zipfile

from grader.assignment.settings import Assignment, Task

CODE = b"def a_star(problem, heuristic):\n    return 'caf\xc3\xa9'\n"
OTHER_CODE = b"def a_star(problem, heuristic):\n    return None\n"


def assignment_of(**files):
    """`a_star="search.py"` is a task of 50 points."""
    tasks = [
        Task(id=task, kind="function", points=50, file=file, function=task) for task, file in files.items()
    ]
    return Assignment(name="search", title="Search", tasks=tasks)


SEARCH = assignment_of(a_star="search.py", breadth_first="search.py")
WRITTEN = Assignment(name="quiz", tasks=[Task(id="q1", kind="question", points=1, file="answers.txt")])


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def written(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files, mode="w:gz"):
    """A name may be a TarInfo, for an entry that is not a plain file."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name) if isinstance(name, str) else name
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "My work"}, *code]})
