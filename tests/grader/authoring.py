"""Writes small assignments as an instructor would, and marks solutions to them."""

from textwrap import dedent

from grader.assignment.loading import load_assignment
from grader.grading.marker import Marker
from grader.grading.planning import make_plan
from grader.submission import Submission

HEAD = 'name = "own"\nfile = "solution.py"\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), encoding="utf-8")
    return folder


def authored(folder, settings, reference, files=()):
    usual = {"handout.md": "Solve it.", "starter/solution.py": "", "reference/solution.py": reference}
    return load_assignment(
        write(folder, {"assignment.toml": HEAD + dedent(settings), **usual, **dict(files)})
    )


def marker_for(assignment):
    return Marker(make_plan(assignment, "a secret"))


def handed_in(source, files=()):
    texts = {"solution.py": source, **dict(files)}
    return Submission("s001", {name: dedent(text).encode() for name, text in texts.items()})


def lost(result):
    return {check.id for task in result.tasks for check in task.checks if not check.passed}
