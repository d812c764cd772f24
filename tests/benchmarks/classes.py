"""A generated class for `search`: 70% right, 28% with a mistake, 2% that never stop."""

import csv
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random

from grader.assignment.samples import samples
from grader.assignment.settings import Assignment

FILE = "search.py"
SPIN = "\n\ndef {}(*arguments):\n    while True:\n        pass\n"

Class = dict[str, bytes]
"""Each student's file. An id ends with what the student is: right, mistake or endless."""


def generated(assignment: Assignment, secret: str, size: int) -> Class:
    known = samples(assignment, secret)

    def sources(*roles: str) -> list[bytes]:
        return [one.submission.files[FILE] for one in known if one.role in roles]

    (reference,) = sources("reference")
    endless, mistaken = round(size * 0.02), round(size * 0.28)
    groups = {
        "right": (_right(known, reference), size - mistaken - endless),
        "mistake": (sources("mistake"), mistaken),
        "endless": (_endless(assignment, reference), endless),
    }
    members = [(role, source) for role, (pool, count) in groups.items() for source in islice(cycle(pool), count)]
    Random(0).shuffle(members)
    return {
        f"s{number:06}-{role}": source + f"\n\nSTUDENT = {number}\n".encode()
        for number, (role, source) in enumerate(members)
    }


def _right(known, reference: bytes) -> list[bytes]:
    whole = [one for one in known if one.role == "variant" and not one.tasks and len(one.submission.files) == 1]
    return [reference, *(one.submission.files[FILE] for one in whole)]


def _endless(assignment: Assignment, reference: bytes) -> list[bytes]:
    """A loop that asks for no successors, so that no budget ends it: in one task, in all, or at import."""
    spins = [SPIN.format(task.function) for task in assignment.tasks]
    return [reference + ending.encode() for ending in (spins[-1], "".join(spins), "\nwhile True:\n    pass\n")]


def only(role: str, students: Class) -> Class:
    return {student: source for student, source in students.items() if student.endswith(role)}


def write(students: Class, folder: Path) -> Path:
    for student, source in students.items():
        (folder / student).mkdir(parents=True)
        (folder / student / FILE).write_bytes(source)
    return folder


def check_marks(students: Class, gradebook: Path) -> None:
    """A fast wrong answer is no result."""
    with gradebook.open(newline="") as file:
        full = {row["student"]: row["score"] == row["max_score"] for row in csv.DictReader(file)}
    if wrong := [student for student in students if full.get(student) != student.endswith("right")]:
        sys.exit(f"These students got a wrong mark: {', '.join(wrong[:20])}")
