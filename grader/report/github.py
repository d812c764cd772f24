"""A result for GitHub Actions: a job summary, and an annotation at each failing function."""

import os
import re
from pathlib import Path, PurePosixPath

from grader.report.terminal import explanation, mark
from grader.results import Result, TaskResult
from grader.text import printable


def announce(result: Result, folder: Path) -> None:
    """Does nothing outside GitHub Actions. `folder` holds the student's files."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    for line in annotations(result, _in_repository(folder)):
        print(line)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(path, "a", encoding="utf-8") as file:
            file.write(summary(result))


def summary(result: Result) -> str:
    lines = [
        f"## {_literal(result.title or result.assignment)}: {mark(result.score, result.max_score)}",
        "",
        "| Task | Mark | Status |",
        "|---|---:|---|",
        *(f"| `{task.id}` | {mark(task.score, task.max_score)} | {task.status} |" for task in result.tasks),
        *(f"\n{_literal(note)}" for note in result.notes),
        *(f"\n### `{task.id}`\n\n{_fenced(explanation(task))}" for task in result.tasks if task.failure),
    ]
    return "\n".join(lines) + "\n"


def annotations(result: Result, folder: str = "") -> list[str]:
    return [_annotation(task, folder) for task in result.tasks if task.failure]


def _annotation(task: TaskResult, folder: str) -> str:
    assert task.failure
    where = task.failure if task.failure.file and task.failure.line else task
    properties = {"title": f"{task.id}: {mark(task.score, task.max_score)}"}
    if where.file:
        properties = {
            "file": str(PurePosixPath(folder, where.file)),
            "line": str(where.line or 1),
        } | properties
    listed = ",".join(f"{key}={_escaped(value, also=':,')}" for key, value in properties.items())
    return f"::error {listed}::{_escaped(explanation(task))}"


def _in_repository(folder: Path) -> str:
    root, folder = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve(), folder.resolve()
    return folder.relative_to(root).as_posix() if folder.is_relative_to(root) else ""


def _escaped(text: str, also: str = "") -> str:
    special = "%\r\n" + also
    return "".join(f"%{ord(each):02X}" if each in special else each for each in printable(text))


def _literal(text: str) -> str:
    return re.sub(r"[][\\`*_<>|&!#~$]", r"\\\g<0>", " ".join(printable(text).split()))


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
