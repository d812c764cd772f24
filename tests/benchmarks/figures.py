"""Takes every measurement, one at a time."""

import shutil
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from grader.assignment.loading import load_assignment
from grader.grading.planning import make_plan
from tests.benchmarks import classes
from tests.benchmarks.classes import Class
from tests.benchmarks.measuring import Usage, measure, quickest
from tests.benchmarks.rivals import Rivals

SECRET = "benchmark"
SAMPLE = 200
SCALE = 10
TRACEMARK = Path(sys.executable).with_name("tracemark")


@dataclass(frozen=True)
class Figures:
    size: int
    cases: int
    alone: Usage
    right: Usage
    mistake: Usage
    floor: Usage
    pytest: Usage
    otter: Usage | None
    check50: Usage | None
    one_worker: Usage
    two_workers: Usage
    again: Usage
    scaled: Usage | None
    bare: Usage
    help: Usage
    check: Usage


class Grading:
    """One class in a folder of its own, with an empty cache."""

    _numbers = count()

    def __init__(self, scratch: Path, students: Class, jobs: int) -> None:
        self._students = students
        self._folder = scratch / f"class-{next(self._numbers)}"
        submissions = classes.write(students, self._folder / "submissions")
        self.command = [
            *("env", f"TRACEMARK_HOME={self._folder / 'home'}"),
            *(TRACEMARK, "grade", "search", submissions, "--out", self._folder / "out"),
            *("--jobs", jobs, "--secret", SECRET),
        ]

    def __enter__(self) -> "Grading":
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._folder)

    def first_run(self) -> Usage:
        usage = measure(self.command)
        classes.check_marks(self._students, self._folder / "out" / "gradebook.csv")
        if "without full confinement" in usage.output:
            say("This machine lacks a layer of confinement, so the figures leave its cost out.")
        return usage


def measured(scratch: Path, size: int, scale: bool, environment: Path) -> Figures:
    def graded(students: Class, jobs: int = 1) -> Usage:
        say(f"Grading {len(students):,} with --jobs {jobs}")
        with Grading(scratch, students, jobs) as grading:
            return grading.first_run()

    assignment = load_assignment("search")
    students = classes.generated(assignment, SECRET, size)
    right, mistaken = (classes.first(SAMPLE, role, students) for role in ("right", "mistake"))
    graded(classes.first(1, "right", students) | classes.first(1, "mistake", students), jobs=2)  # compiles
    alone = min((graded(classes.first(1, "right", students)) for _ in range(3)), key=lambda each: each.cpu)
    say("Timing the other ways to grade, and the start")
    rivals = Rivals(make_plan(assignment, SECRET), right, scratch / "rivals", environment)
    solution = classes.write({"reference": classes.reference(assignment, SECRET)}, scratch) / "reference"
    short = {
        "otter": rivals.otter(),
        "check50": rivals.check50(),
        "pytest": rivals.pytest(),
        "floor": rivals.floor(),
        "bare": quickest([sys.executable, "-c", "pass"], runs=20),
        "help": quickest([TRACEMARK, "--help"], runs=10),
        "check": quickest([TRACEMARK, "check", "search", solution, "--secret", SECRET], runs=6),
        "right": each_further(graded(right), alone, len(right)),
        "mistake": each_further(graded(mistaken), alone, len(mistaken)),
    }
    say(f"Grading {size:,} with --jobs 2, and again")
    with Grading(scratch, students, jobs=2) as grading:
        two_workers, again = grading.first_run(), quickest(grading.command, runs=3)
    return Figures(
        size=size,
        cases=rivals.calls,
        alone=alone,
        two_workers=two_workers,
        again=again,
        one_worker=graded(students),
        scaled=graded(classes.generated(assignment, SECRET, SCALE * size), jobs=2) if scale else None,
        **short,
    )


def each_further(many: Usage, alone: Usage, students: int) -> Usage:
    others = students - 1
    return Usage((many.cpu - alone.cpu) / others, (many.wall - alone.wall) / others, many.megabytes)


def say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)
