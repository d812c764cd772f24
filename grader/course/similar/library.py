"""Chooses which files of each work to compare, and turns them into fragments and excerpts."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from grader.assignment import solutions
from grader.assignment.settings import Assignment
from grader.course.similar.fragments import Reading, Skipped, read
from grader.course.similar.pairs import LEAST_FRAGMENTS, Work
from grader.errors import AssignmentError
from grader.report.source import highlighted
from grader.text import decode, first_few

Files = Mapping[str, bytes]

IMPORT = re.compile(r"\bimport\b|\bimport_module\b|__import__")
LINES_AROUND = 3
MOST_LINES_SHOWN = 1_000
LONGEST_LINE_SHOWN = 500
MOST_NAMED = 3


class Excerpt(NamedTuple):
    file: str
    lines: list[tuple[int, Markup, bool]]
    """The matching lines and those around them: each one's number and text, and whether it matches."""
    left_off: int


class SharedFiles(NamedTuple):
    """Files that were not asked for, and that these students have byte for byte."""

    names: list[str]
    students: list[str]
    are_imported: bool


class Unread(NamedTuple):
    work: str
    file: str
    skipped: list[Skipped]

    @property
    def explanation(self) -> str:
        lines = [f"{first}-{last}" if last > first else str(first) for first, last, _ in self.skipped]
        several = len(lines) > 1 or self.skipped[0].last > self.skipped[0].first
        causes = ", or ".join(dict.fromkeys(each.cause for each in self.skipped))
        return f"skipped {'lines' if several else 'line'} {first_few(lines, MOST_NAMED)}: {causes}"


class Library:
    """The works' files, without those that the course gave out."""

    def __init__(self, assignment: Assignment, readers: Mapping[str, Callable[[], Files]]) -> None:
        self.unread: list[Unread] = []
        self._readers = readers
        self._asked = {*assignment.files, *assignment.documents}
        self._shared_names: set[str] = set()
        self._read = lru_cache(maxsize=64)(_reading)
        given = dict(
            solutions.laid_beside(assignment, "support", [*assignment.support, *assignment.fallback])
        )
        self._given_names = given.keys() - self._asked
        with suppress(AssignmentError):  # an assignment need not have a starter
            given |= solutions.starter_files(assignment) if assignment.code_tasks else {}
        self._given = self._digests(content for name, content in given.items() if name.endswith(".py"))

    def find_shared_files(self, students: Iterable[str]) -> list[SharedFiles]:
        """Those that are imported come first. From now on the others are taken for the course's."""
        holders: dict[bytes, dict[str, tuple[str, bool]]] = defaultdict(dict)
        for student in students:
            files = self._python_files(student)
            imported = _imported(files, self._asked)
            for name in sorted(files.keys() - self._asked):
                holders[hashlib.sha256(files[name]).digest()][student] = name, name in imported
        groups: dict[tuple[bool, tuple[str, ...]], set[str]] = defaultdict(set)
        for copies in (copies for copies in holders.values() if len(copies) > 1):
            student, (name, _) = next(iter(copies.items()))
            if len(self._digests([self._python_files(student)[name]]) - self._given) >= LEAST_FRAGMENTS:
                names, imports = zip(*copies.values(), strict=True)
                groups[any(imports), tuple(copies)].update(names)
                self._shared_names.update(names)
        found = [SharedFiles(sorted(names), [*group], used) for (used, group), names in groups.items()]
        return sorted(found, key=lambda each: (not each.are_imported, len(each.students), each.names))

    def work(self, work: str) -> Work:
        """Reads a work, and adds to `unread` each file that could not be read whole."""
        digests: set[int] = set()
        files = self._compared(work)
        for name, content in files.items():
            reading = self._read(content)
            digests.update(each.digest for each in reading.fragments)
            if reading.skipped:
                self.unread.append(Unread(work, name, reading.skipped))
        return Work(work, frozenset(digests - self._given), files=frozenset(self._asked & files.keys()))

    def excerpts(self, work: str, evidence: frozenset[int]) -> Iterator[Excerpt]:
        """The parts of a work that have these fragments."""
        for name, content in self._compared(work).items():
            found = self._read(content).fragments
            if marked := {line for each in found if each.digest in evidence for line in each.lines}:
                near = {line + step for line in marked for step in range(-LINES_AROUND, LINES_AROUND + 1)}
                lines = enumerate(highlighted("\n".join(map(_clipped, decode(content).split("\n")))), 1)
                shown = [(at, text, at in marked) for at, text in lines if at in near]
                yield Excerpt(name, shown[:MOST_LINES_SHOWN], len(shown[MOST_LINES_SHOWN:]))

    def _python_files(self, work: str) -> Files:
        files = self._readers[work]().items()
        return {
            name: content for name, content in files if name.endswith(".py") and name not in self._given_names
        }

    def _compared(self, work: str) -> Files:
        files = self._python_files(work)
        left_out = self._shared_names - self._asked - _imported(files, self._asked)
        return {name: content for name, content in files.items() if name not in left_out}

    def _digests(self, contents: Iterable[bytes]) -> frozenset[int]:
        return frozenset(each.digest for content in contents for each in self._read(content).fragments)


def _reading(content: bytes) -> Reading:
    return read(decode(content))


def _imported(files: Files, asked: set[str]) -> set[str]:
    """The files that those which were asked for name on a line with an import, directly or through others."""
    waiting = [name for name in files if name in asked]
    others = {name: set(name.removesuffix(".py").split("/")) for name in files if name not in asked}
    found = set()
    while waiting and others:
        lines = decode(files[waiting.pop()]).split("\n")
        words = set(re.findall(r"\w+", " ".join(filter(IMPORT.search, lines))))
        for name in [name for name, parts in others.items() if parts & words]:
            del others[name]
            found.add(name)
            waiting.append(name)
    return found


def _clipped(line: str) -> str:
    return line if len(line) <= LONGEST_LINE_SHOWN else line[:LONGEST_LINE_SHOWN] + "…"
