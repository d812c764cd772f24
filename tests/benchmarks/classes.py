"""A generated class for `search`: 70% right, 28% with a mistake, 2% that never stop."""

import csv
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random

from grader.assignment.settings import Assignment
from grader.grading.samples import samples
from grader.submission import Sample

FILE = "search.py"
SPIN = "\n\ndef {}(*arguments):\n    while True:\n        pass\n"
DEMO = "\nwhile True:\n    pass\n"
"""An endless loop at the top level. It is passed over, so it costs time and no mark."""

Class = dict[str, bytes]
"""Each student's file. An id ends with what the student is: right, mistake, endless or demo."""


def generated(assignment: Assignment, secret: str, size: int) -> Class:
    known = samples(assignment, secret)
    whole = [one for one in known if _is_whole(one, assignment)]
    right = [one.submission.files[FILE] for one in whole if one.role in ("reference", "variant")]
    wrong = [one.submission.files[FILE] for one in whole if one.role == "mistake"]
    endless, mistaken = round(size * 0.02), round(size * 0.28)
    groups = {
        "right": (right, size - mistaken - endless),
        "mistake": (wrong, mistaken),
        "endless": (_endless(assignment, reference(assignment, secret)), endless),
    }
    members = [
        ("demo" if source.endswith(DEMO.encode()) else role, source)
        for role, (pool, count) in groups.items()
        for source in islice(cycle(pool), count)
    ]
    Random(0).shuffle(members)
    return {
        f"s{number:06}-{role}": source + f"\n\nSTUDENT = {number}\n".encode()
        for number, (role, source) in enumerate(members)
    }


def reference(assignment: Assignment, secret: str) -> bytes:
    return next(one for one in samples(assignment, secret) if one.role == "reference").submission.files[FILE]


def _is_whole(sample: Sample, assignment: Assignment) -> bool:
    """Whether it attempts every task, in one file."""
    return len(sample.tasks) in (0, len(assignment.tasks)) and len(sample.submission.files) == 1


def _endless(assignment: Assignment, right: bytes) -> list[bytes]:
    """A loop that asks for no successors, so that no budget ends it: in one task, in all, or at import."""
    spins = [SPIN.format(task.function) for task in assignment.tasks]
    return [right + ending.encode() for ending in (spins[-1], "".join(spins), DEMO)]


def first(count: int, role: str, students: Class) -> Class:
    return dict(islice((pair for pair in students.items() if pair[0].endswith(role)), count))


def write(students: Class, folder: Path) -> Path:
    for student, source in students.items():
        (folder / student).mkdir(parents=True)
        (folder / student / FILE).write_bytes(source)
    return folder


def check_marks(students: Class, gradebook: Path) -> None:
    """A fast wrong answer is no result."""
    with gradebook.open(newline="") as file:
        full = {row["student"]: row["score"] == row["max_score"] for row in csv.DictReader(file)}
    due = {student: student.endswith(("right", "demo")) for student in students}
    if wrong := [student for student in students if full.get(student) != due[student]]:
        sys.exit(f"These students got a wrong mark: {', '.join(wrong[:20])}")
