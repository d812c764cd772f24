"""Writes each marker a page on which to read and mark their share of a class."""

import hashlib
import re
import secrets
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from grader.assignment.settings import Assignment
from grader.course.by_hand.division import divided, read_division
from grader.course.by_hand.marks import COLUMNS, MarkRow, read_marks
from grader.course.folder import Folder
from grader.course.graded import assignment_of, read_results
from grader.course.ledger import read_ledger
from grader.errors import InputError
from grader.report.pages import STATUSES, environment
from grader.report.source import highlighted
from grader.results import Result
from grader.storage import write_atomically
from grader.text import decode

TEMPLATES = Path(__file__).with_name("templates")
TEXT_SUFFIXES = (".py", ".txt", ".md")
COURSE_FILE_COPIES = 3
"""A file that was not asked for, and that so many hand-ins have unchanged, is taken to be the course's."""


class Listing(NamedTuple):
    name: str
    lines: list[Markup]


@dataclass(frozen=True)
class Work:
    """One student's, as a page shows it."""

    result: Result
    listings: list[Listing]
    links: dict[str, str]
    """The address of each document."""


def write_review(folder: Folder, markers: Sequence[str]) -> dict[Path, int]:
    """Divides the class and writes the pages. Returns each page, with its number of students."""
    _check_names(markers)
    assignment, root = assignment_of(folder), folder.path / "review"
    with folder.locked():
        results = {each.student: _slim(each) for each in read_results(folder.path) if each.handed_in}
        work = {student: entry.work for student, entry in read_ledger(folder).entries.items()}
        if not results.keys() <= work.keys():
            raise InputError(
                f"{folder.path}: its sources are not up to date; run `tracemark grade` on it again."
            )
        rows = read_marks(folder.marks, assignment)
        begun = {marker: _begun(rows, marker) for marker in markers}
        division = divided(list(results), markers, read_division(root / "division.json"), begun)
        write_atomically(root / "division.json", division.model_dump_json(indent=1) + "\n")
        folder.marks.mkdir(exist_ok=True)
        pages = _Pages(folder, assignment, results, work, rows)
        for marker, students in division.students.items():
            write_atomically(root / f"{marker}.html", pages.page(marker, students))
    return {root / f"{marker}.html": len(students) for marker, students in division.students.items()}


def _check_names(markers: Sequence[str]) -> None:
    for marker in markers:
        if not re.fullmatch(r"\w[\w.-]{0,39}", marker):
            raise InputError(f"--markers: `{marker}` cannot name a file; use letters, digits, `-` and `_`.")
    if not markers or len({marker.casefold() for marker in markers}) < len(markers):
        raise InputError("--markers: name each marker once, such as --markers a,b,c.")


def _slim(result: Result) -> Result:
    """The result without its pictures."""
    tasks = [
        task.model_copy(update={"scenes": [], "counterexample": None, "also_shown": {}})
        for task in result.tasks
    ]
    return result.model_copy(update={"tasks": tasks, "comparisons": []})


def _begun(rows: Sequence[MarkRow], marker: str) -> dict[str, None]:
    return dict.fromkeys(row.student for row in rows if row.remark.marker == marker)


class _Pages:
    def __init__(
        self,
        folder: Folder,
        assignment: Assignment,
        results: dict[str, Result],
        work: dict[str, str],
        rows: list[MarkRow],
    ) -> None:
        self.folder, self.assignment = folder, assignment
        self.results, self.work, self.rows = results, work, rows
        one_per_team = {result.origin.team or student: student for student, result in results.items()}
        self.copies = Counter(
            hashlib.sha256(content).digest()
            for student in one_per_team.values()
            for content in set(folder.kept_source(student).values())
        )

    def page(self, marker: str, students: list[str]) -> str:
        files = self.folder.path / "review" / f"{marker}-files"
        shutil.rmtree(files, ignore_errors=True)
        own = f"{marker}.csv".casefold()
        data = {
            "store": f"tracemark review {self.assignment.name} {self._class_id()} {marker}",
            "marker": marker,
            "columns": COLUMNS,
            "students": students,
            "work": self.work,
            "tasks": [
                {"id": task.id, "title": task.title, "points": task.points, "byHand": task.is_by_hand}
                | {"rubric": [{"name": name, **item.model_dump()} for name, item in task.rubric.items()]}
                for task in self.assignment.tasks
            ],
            "groups": list(self._groups()),
            "saved": [row.cells for row in self.rows if row.source.casefold() == own],
        }
        return (
            environment(TEMPLATES)
            .get_template("review.html.j2")
            .render(
                assignment=self.assignment,
                marker=marker,
                data=data,
                works=(self._work(student, files / str(place)) for place, student in enumerate(students, 1)),
                statuses=STATUSES,
                templates=TEMPLATES,
            )
        )

    def _class_id(self) -> str:
        """Tells this class from another year's in a browser's store. It outlasts the pages."""
        path = self.folder.private / "review-id"
        if not path.exists():
            write_atomically(path, secrets.token_hex(4))
        return path.read_text(encoding="utf-8")

    def _work(self, student: str, documents: Path) -> Work:
        asked = [*self.assignment.files, *self.assignment.documents]
        source = self.folder.kept_source(student)
        others = [
            name
            for name, content in source.items()
            if name.endswith(".py") and self.copies[hashlib.sha256(content).digest()] < COURSE_FILE_COPIES
        ]
        listings, links = [], {}
        for name in (each for each in dict.fromkeys([*asked, *others]) if each in source):
            if name.endswith(TEXT_SUFFIXES):
                listings.append(Listing(name, highlighted(decode(source[name]).removesuffix("\n"), name)))
            else:  # copied under a number, so that its address names nobody
                write_atomically(documents / name, source[name])
                links[name] = quote(f"{documents.parent.name}/{documents.name}/{name}")
        return Work(self.results[student], listings, links)

    def _groups(self) -> Iterator[dict[str, Any]]:
        """The students who have one named mistake in one task, or who fail it alike, commonest first."""
        groups: dict[tuple[str, str], dict[str, Any]] = {}
        for student, result in self.results.items():
            for task in result.tasks:
                labels = {mistake: mistake for mistake in task.mistakes}
                if not labels and task.signature and task.failure:
                    labels = {task.signature: f"fails alike: {task.failure.fact[:80]}"}
                for key, label in labels.items():
                    group = groups.setdefault(
                        (task.id, key), {"task": task.id, "label": label, "students": []}
                    )
                    group["students"].append(student)
        shared = (group for group in groups.values() if len(group["students"]) > 1)
        yield from sorted(shared, key=lambda group: -len(group["students"]))
