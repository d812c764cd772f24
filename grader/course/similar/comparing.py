"""Compares a graded class with itself and with other sources, and writes the table and the page."""

import csv
import hashlib
import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, get_args

from markupsafe import Markup

from grader.assignment import solutions
from grader.assignment.settings import Assignment
from grader.course.folder import Folder
from grader.course.graded import assignment_of, read_results
from grader.course.similar.fragments import fragments
from grader.course.similar.pairs import Pair, Ranking, Work
from grader.course.tables import as_text
from grader.errors import AssignmentError, InputError
from grader.grading.digest import GRADER
from grader.kinds.registry import KINDS
from grader.report.pages import environment
from grader.report.source import highlighted
from grader.results import Result
from grader.sandbox.jobs import Reason
from grader.storage import write_atomically
from grader.text import decode

Files = Mapping[str, bytes]

TEMPLATES = Path(__file__).with_name("templates")
MOST_PAIRS_SHOWN = 40
LINES_AROUND = 3
MOST_OUTSIDE_FILES = 50_000
SAMPLE = 200
"""How many hand-ins are looked at to find the files that the course gave out."""


class Excerpt(NamedTuple):
    file: str
    lines: list[tuple[int, Markup, bool]]
    """The matching lines and those around them: each one's number and text, and whether it matches."""


def write_similarity(folder: Folder, also: Sequence[Path]) -> list[Pair]:
    """Writes similarity.csv and similarity.html, and returns the pairs."""
    assignment = assignment_of(folder)
    if not any(name.endswith(".py") for name in (*assignment.files, *assignment.documents)):
        raise InputError(f"`{assignment.name}` has no code to compare.")
    library = _Library(assignment)
    students = [
        (each.student, _faults(each), each.origin.team)
        for each in read_results(folder.path)
        if each.handed_in
    ]
    one_per_team = {team or student: student for student, _, team in students}
    library.leave_out_shared([*map(folder.kept_source, islice(one_per_team.values(), SAMPLE))])
    works = [
        library.work(student, partial(folder.kept_source, student), True, faults, team)
        for student, faults, team in students
    ]
    for name, read in [
        *_own_sources(assignment),
        *(each for path in also for each in _outside(path, assignment)),
    ]:
        works.append(library.work(name, read, is_student=False))
    ranking = Ranking(works)
    pairs = ranking.pairs()
    write_atomically(folder.path / "similarity.csv", _table(pairs))
    page = (
        environment(TEMPLATES)
        .get_template("similarity.html.j2")
        .render(
            title=assignment.title,
            students=len(students),
            sources=len(works) - len(students),
            total=len(pairs),
            shown=[(pair, library.excerpts(pair, ranking)) for pair in pairs[:MOST_PAIRS_SHOWN]],
            templates=TEMPLATES,
        )
    )
    write_atomically(folder.path / "similarity.html", page)
    return pairs


def _faults(result: Result) -> frozenset[tuple[str, str]]:
    """Each task's wrong steps. Named mistakes, crashes and timeouts are left out: many make them alone."""
    return frozenset(
        (task.id, task.signature)
        for task in result.tasks
        if task.counterexample and not task.mistakes and task.failure and " " in task.signature
        if task.failure.code.partition(":")[0] not in get_args(Reason)
    )


def _table(pairs: Sequence[Pair]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["first", "second", "score", "shared_code", "same_wrong_steps"])
    for pair in pairs:
        writer.writerow(
            [as_text(pair.first), as_text(pair.second), pair.score, round(pair.code, 4), " ".join(pair.tasks)]
        )
    return text.getvalue()


class _Library:
    """Turns files into fragments, without those that the course gave out."""

    def __init__(self, assignment: Assignment) -> None:
        self._asked = {*assignment.files, *assignment.documents}
        self._readers: dict[str, Callable[[], Files]] = {}
        self._digests: dict[bytes, frozenset[int]] = {}
        given = dict(
            solutions.laid_beside(assignment, "support", [*assignment.support, *assignment.fallback])
        )
        self._given_names = given.keys() - self._asked
        with suppress(AssignmentError):  # an assignment need not have a starter
            given |= solutions.starter_files(assignment) if assignment.code_tasks else {}
        self._given = frozenset[int]().union(
            *(self._of(content) for name, content in given.items() if name.endswith(".py"))
        )

    def leave_out_shared(self, some: Sequence[Files]) -> None:
        """Takes a file that was not asked for to be the course's, if many have it unchanged."""
        copies = Counter(
            (name, hashlib.sha256(content).digest()) for files in some for name, content in files.items()
        )
        least = max(3, len(some) // 10)
        self._given_names |= {name for (name, _), count in copies.items() if count >= least} - self._asked

    def work(
        self,
        name: str,
        read: Callable[[], Files],
        is_student: bool,
        faults: frozenset[tuple[str, str]] = frozenset(),
        team: str = "",
    ) -> Work:
        self._readers[name] = read
        own = frozenset[int]().union(*map(self._of, self._compared(name).values())) - self._given
        return Work(name, own, is_student, faults, team)

    def excerpts(self, pair: Pair, ranking: Ranking) -> list[list[Excerpt]]:
        """The matching parts of each side."""
        sides = [
            {file: decode(content) for file, content in self._compared(name).items()}
            for name in (pair.first, pair.second)
        ]
        cut = [{file: fragments(source) for file, source in side.items()} for side in sides]
        first, second = ({each.digest for found in side.values() for each in found} for side in cut)
        shared = set(filter(ranking.is_telling, (first & second) - self._given))
        excerpts: list[list[Excerpt]] = [[], []]
        for shown, side, found in zip(excerpts, sides, cut, strict=True):
            for file, source in side.items():
                if marked := {line for each in found[file] if each.digest in shared for line in each.lines}:
                    near = {line + step for line in marked for step in range(-LINES_AROUND, LINES_AROUND + 1)}
                    lines = enumerate(highlighted(source), 1)
                    shown.append(
                        Excerpt(file, [(at, text, at in marked) for at, text in lines if at in near])
                    )
        return excerpts

    def _compared(self, work: str) -> Files:
        files = self._readers[work]().items()
        return {
            name: content for name, content in files if name.endswith(".py") and name not in self._given_names
        }

    def _of(self, content: bytes) -> frozenset[int]:
        key = hashlib.sha256(content).digest()
        if key not in self._digests:
            if len(self._digests) > 1000:
                self._digests.clear()
            self._digests[key] = frozenset(each.digest for each in fragments(decode(content)))
        return self._digests[key]


def _own_sources(assignment: Assignment) -> Iterator[tuple[str, Callable[[], Files]]]:
    """The reference, and the part of Tracemark that a release for these tasks may carry."""
    if not assignment.code_tasks:
        return
    yield "(reference)", partial(solutions.reference_files, assignment, solutions.references(assignment)[0])
    families = {KINDS[task.kind].kind.partition(".")[0] for task in assignment.code_tasks}
    folders = [GRADER / "rules", *(GRADER / "kinds" / family for family in sorted(families))]
    yield (
        "(judge)",
        partial(_read, GRADER, [path for folder in folders for path in sorted(folder.rglob("*.py"))]),
    )


def _outside(root: Path, assignment: Assignment) -> Iterator[tuple[str, Callable[[], Files]]]:
    """Each folder below `root` that holds a file of the assignment's, or else each Python file there."""
    paths = sorted(path for path in islice(root.rglob("*.py"), MOST_OUTSIDE_FILES + 1) if path.is_file())
    if not paths:
        raise InputError(f"--also: {root} is not a folder with Python files in it.")
    if len(paths) > MOST_OUTSIDE_FILES:
        raise InputError(f"--also: {root} holds more than the limit of {MOST_OUTSIDE_FILES:,} Python files.")
    homes: dict[Path, list[Path]] = {}
    for path in paths:
        if path.name in assignment.files:
            homes.setdefault(path.parent, []).append(path)
    for home, own in homes.items():
        yield f"({home.as_posix()})", partial(_read, home, own)
    for path in paths:
        if homes.keys().isdisjoint(path.parents) or (path.parent == root and path not in homes.get(root, ())):
            yield f"({path.as_posix()})", partial(_read, path.parent, [path])


def _read(root: Path, paths: list[Path]) -> Files:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
