import csv
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from grader.cli.main import main
from grader.course.updating import Update
from grader.grading.marker import Marker

ASSIGNMENT = """
name = "small"
title = "Two searches"
file = "search.py"
reference = "reference"
limits = { import_seconds = 200 }

[[tasks]]
id = "breadth_first"
kind = "search"
points = 6

[[tasks]]
id = "uniform_cost"
kind = "search"
points = 4

[[cases]]
graph = "S-A 1, A-G 1, S-G 5"
"""
STYLE = """
[[tasks]]
id = "style"
kind = "manual"
points = 10
files = ["report.pdf"]
rubric = { repeats = 3, names = { points = 2, text = "Names say little" } }
"""
BREADTH_FIRST = """
def breadth_first(problem):
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for state, _ in problem.successors(path[-1]):
            if state not in seen:
                seen.add(state)
                paths.append([*path, state])
"""
UNIFORM_COST = """
def uniform_cost(problem):
    waiting, done = [(0, [problem.start])], set()
    while waiting:
        waiting.sort(key=lambda entry: entry[0])
        cost, path = waiting.pop(0)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done.add(path[-1])
            waiting += [(cost + step, [*path, state]) for state, step in problem.successors(path[-1])]
"""
WORK = {
    10: BREADTH_FIRST + UNIFORM_COST,
    6: BREADTH_FIRST,
    4: UNIFORM_COST,
    0: "def breadth_first(problem):\n    return []\n",
}


@dataclass
class Ended:
    code: int
    out: str
    err: str


class Course:
    """A folder as an instructor would have it, with a small assignment whose marks are known."""

    def __init__(self, root, assignment, capsys):
        self.root, self.assignment, self._capsys = root, assignment, capsys
        self.submissions, self.out = root / "submissions", root / "out"

    def hand_in(self, student, mark=10, prelude="", file="search.py"):
        (self.submissions / student).mkdir(parents=True, exist_ok=True)
        (self.submissions / student / file).write_text(prelude + WORK[mark])

    def fill(self, count):
        """Returns the mark that each student deserves."""
        marks = {f"s{number:02}": list(WORK)[number % len(WORK)] for number in range(count)}
        for student, mark in marks.items():
            self.hand_in(student, mark)
        return marks

    def arguments(self, *options):
        return list(map(str, ["grade", self.assignment, self.submissions, "--out", self.out, *options]))

    def run(self, *arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return Ended(stop.value.code, *self._capsys.readouterr())

    def grade(self, *options):
        return self.run(*self.arguments("--jobs", 1, *options))

    def rows(self):
        with (self.out / "gradebook.csv").open(encoding="utf-8", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def marks(self):
        return {
            student: float(row["score"]) if row["score"] else None for student, row in self.rows().items()
        }

    def file(self, student, name="result.json"):
        return self.out / "students" / student / name

    def result(self, student):
        return json.loads(self.file(student).read_bytes())

    def holds(self):
        """The causes for which each held mark is held."""
        return {student: row["held"] for student, row in self.rows().items() if row.get("held")}

    def finished(self):
        return len(list(self.out.glob("handed-in/*/judged.json")))

    def unbroken(self):
        """What one job writes into a new folder."""
        fresh = Course(self.root, self.assignment, self._capsys)
        fresh.out = self.root / "unbroken"
        assert fresh.grade().code == 0
        return fresh.outputs()

    def outputs(self):
        """The files that do not tell in how many runs the work came."""
        return {
            name: content
            for name, content in self.contents().items()
            if not name.endswith((".zip", "-in.json"))
        }

    def contents(self):
        files = (path for path in self.out.rglob("*") if path.is_file() and "lock" not in path.name)
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="session")
def small_assignment(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("small")
    (folder / "assignment.toml").write_text(ASSIGNMENT)
    for name, source in {"reference": WORK[10], "starter": ""}.items():
        (folder / name).mkdir()
        (folder / name / "search.py").write_text(source)
    return folder


@pytest.fixture
def course(tmp_path, small_assignment, capsys):
    return Course(tmp_path, small_assignment, capsys)


@pytest.fixture
def styled(tmp_path, small_assignment, capsys):
    """The course with a task to mark by hand."""
    assignment = shutil.copytree(small_assignment, tmp_path / "assignment")
    (assignment / "assignment.toml").write_text(ASSIGNMENT + STYLE)
    return Course(tmp_path, assignment, capsys)


@pytest.fixture
def marked(monkeypatch):
    """The students whose work has been run in this process."""
    students, mark = [], Marker.mark

    def recording(marker, submission):
        students.append(submission.student)
        return mark(marker, submission)

    monkeypatch.setattr(Marker, "mark", recording)
    return students


@pytest.fixture
def after(monkeypatch):
    """Acts in the middle of a run in this process, which waits, when `count` students have been written."""

    def arrange(count, action):
        store = Update._keep_result

        def storing(revision, *arguments):
            store(revision, *arguments)
            if len(revision.marked) == count and waiting:
                waiting.pop()()

        waiting = [action]
        monkeypatch.setattr(Update, "_keep_result", storing)

    return arrange
