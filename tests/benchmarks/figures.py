"""Takes every measurement, one at a time."""

import shutil
import sys
from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from grader.assignment import solutions
from grader.assignment.loading import load_assignment
from grader.grading.planning import make_plan
from grader.storage import write_atomically
from tests.benchmarks import classes
from tests.benchmarks.classes import Class
from tests.benchmarks.measuring import Usage, measure, quickest
from tests.benchmarks.rivals import Rivals
from tests.benchmarks.staff import Staff, staff_figures

SECRET = "benchmark"
SAMPLE = 200
SCALE = 10
OTHERS = ("cs188-project1", "cs188-project2", "cs50-tictactoe", "cs50-degrees")
TRACEMARK = Path(sys.executable).with_name("tracemark")


@dataclass(frozen=True)
class Figures:
    size: int
    cases: int
    each: dict[str, list[Usage]]
    """What one submission costs, in each run."""
    one_worker: Usage
    two_workers: Usage
    again: Usage
    staff: Staff
    scaled: Usage | None
    bare: Usage
    help: Usage


class Grading:
    """One class in a folder of its own. Unless `is_warm`, it has an empty cache, and makes its answer key."""

    _numbers = count()

    def __init__(self, scratch: Path, students: Class, jobs: int, is_warm: bool = False) -> None:
        self._students = students
        self._folder = scratch / f"class-{next(self._numbers)}"
        self.out = self._folder / "out"
        submissions = classes.write(students, self._folder / "submissions")
        self.command = [
            *(() if is_warm else ("env", f"TRACEMARK_HOME={self._folder / 'home'}")),
            *(TRACEMARK, "grade", "search", submissions, "--out", self.out),
            *("--jobs", jobs, "--secret", SECRET),
        ]

    def __enter__(self) -> "Grading":
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._folder)

    def first_run(self) -> Usage:
        usage = measure(self.command)
        classes.check_marks(self._students, self.out / "gradebook.csv")
        if "without full confinement" in usage.output:
            say("This machine lacks a layer of confinement, so the figures leave its cost out.")
        return usage


def measured(scratch: Path, size: int, runs: int, scale: bool, environment: Path) -> Figures:
    def graded(students: Class, jobs: int = 1, is_warm: bool = False) -> Usage:
        say(f"Grading {len(students):,} with --jobs {jobs}")
        with Grading(scratch, students, jobs, is_warm) as grading:
            return grading.first_run()

    assignment = load_assignment("search")
    students = classes.generated(assignment, SECRET, size)
    right, mistaken = (classes.first(SAMPLE, role, students) for role in ("right", "mistake"))
    rivals = Rivals(make_plan(assignment, SECRET), right, scratch / "rivals", environment)
    checks = {name: check_command(scratch, name) for name in ("search", *OTHERS)}
    graded(classes.first(1, "right", students) | classes.first(1, "mistake", students), 2, True)  # compiles
    each = defaultdict(list)
    for _ in range(runs):
        alone = graded(classes.first(1, "right", students), is_warm=True)
        found = {
            "floor": rivals.floor(),
            "right": each_further(graded(right, is_warm=True), alone, len(right)),
            "mistake": each_further(graded(mistaken, is_warm=True), alone, len(mistaken)),
            "pytest": rivals.pytest(),
            "check50": rivals.check50(),
            "otter": rivals.otter(),
            **{name: measure(command) for name, command in checks.items()},
        }
        for name, usage in found.items():
            each[name] += filter(None, [usage])
    say(f"Grading {size:,} with --jobs 2, and again")
    with Grading(scratch, students, jobs=2) as grading:
        two_workers, again = grading.first_run(), quickest(grading.command, runs=3)
        staff = staff_figures(TRACEMARK, grading.out)
    return Figures(
        size=size,
        cases=rivals.calls,
        each=each,
        two_workers=two_workers,
        again=again,
        staff=staff,
        one_worker=graded(students),
        scaled=graded(classes.generated(assignment, SECRET, SCALE * size), jobs=2) if scale else None,
        bare=quickest([sys.executable, "-c", "pass"], runs=20),
        help=quickest([TRACEMARK, "--help"], runs=10),
    )


def check_command(scratch: Path, name: str) -> list:
    """The command that checks an assignment's reference, once its key has been made."""
    assignment = load_assignment(name)
    reference = make_plan(assignment, SECRET).key.reference
    for file, content in solutions.reference_files(assignment, reference).items():
        write_atomically(scratch / name / file, content)
    return [TRACEMARK, "check", name, scratch / name, "--secret", SECRET]


def each_further(many: Usage, alone: Usage, students: int) -> Usage:
    others = students - 1
    return Usage((many.cpu - alone.cpu) / others, (many.wall - alone.wall) / others, many.megabytes)


def say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)
