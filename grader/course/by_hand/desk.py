"""What a marker's page shows, whether it is a file or is served."""

import hashlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from grader.course.by_hand.division import Division
from grader.course.by_hand.entries import Entry
from grader.course.decisions import digest
from grader.course.hand_ins import HandIn, Store
from grader.course.standing import ClassStanding, judged_result
from grader.course.student_files import excerpt
from grader.report.pages import STATUSES, environment
from grader.results import Result
from grader.storage import write_atomically
from grader.text import decode

TEMPLATES = Path(__file__).with_name("templates")
TEXT_SUFFIXES = (".py", ".txt", ".md")


@dataclass
class Piece:
    """One work to mark: a student's, or a group's."""

    id: str
    members: list[str]
    """Each one's id and name."""
    hand_in: HandIn
    result: Result
    """The judge's."""
    entries: dict[str, Entry]


class Listing(NamedTuple):
    name: str
    text: str
    key: str
    copies: int
    """How many hand-ins have this file unchanged. Always 1 for a file that the assignment asks for."""


def pieces_of(standing: ClassStanding) -> dict[str, Piece]:
    pieces: dict[str, Piece] = {}
    for each in standing.standings:
        if hand_in := (student := each.student).hand_in:
            id = standing.directory.marked_as(student)
            if id not in pieces:
                pieces[id] = Piece(id, [], hand_in, judged_result(standing.contents.scheme, student), {})
            pieces[id].members.append(" · ".join(dict.fromkeys(filter(None, (student.id, student.name)))))
            pieces[id].entries |= {one.id: one.model_copy(update={"student": id}) for one in each.entries}
    return pieces


class Desk:
    def __init__(self, standing: ClassStanding, pieces: dict[str, Piece], division: Division) -> None:
        self.folder, self.scheme = standing.contents.folder, standing.contents.scheme
        self.pieces, self.shares = pieces, division.students
        self.entries = [entry for piece in pieces.values() for entry in piece.entries.values()]
        works = [(id, piece.result.work, piece.hand_in.plan) for id, piece in pieces.items()]
        self.basis = digest(self.scheme, self.shares, works, list(standing.contents.log.sources))
        """Changes when an open page would have to be loaded again."""
        self._store = Store(self.folder)

    def page(self, marker: str, is_served: bool) -> str:
        data = {
            "store": f"tracemark {self.scheme.name} {self._class_id()} {marker}",
            "assignment": self.scheme.name,
            "marker": marker,
            "isServed": is_served,
            "basis": self.basis,
            "tasks": [task.model_dump() | {"items": list(task.rubric)} for task in self.scheme.tasks],
            "share": self.shares[marker],
            "pieces": [_told(piece) for piece in self.pieces.values()],
            "groups": _groups(self.pieces.values()),
            "entries": [entry.model_dump(exclude_defaults=True) for entry in self.entries],
            "excerpts": dict(self._excerpts(marker)),
        }
        works = "" if is_served else self.works(marker, self.shares[marker], f"{marker}-files")
        template = environment(TEMPLATES).get_template("review.html.j2")
        return template.render(title=self.scheme.title, data=data, works=works, templates=TEMPLATES)

    def works(self, marker: str, ids: list[str], documents: str) -> Markup:
        """The pieces as HTML templates. Each document is at `documents`/<work>/<name>."""
        works, shared = [], dict[str, Listing]()
        for id in ids:
            piece = self.pieces[id]
            listings = list(self._listings(piece))
            shared |= {each.key: each for each in listings if each.copies > 1}
            works.append((self.shares[marker].index(id), piece.result, listings, list(self.documents(piece))))
        template = environment(TEMPLATES).get_template("works.html.j2")
        settings = {"scheme": self.scheme, "documents": documents, "statuses": STATUSES}
        return Markup(template.render(works=works, shared=shared.values(), **settings))

    def documents(self, piece: Piece) -> dict[str, bytes]:
        """The files that were asked for, and that a page cannot show as text."""
        asked = (*self.scheme.files, *self.scheme.documents)
        files = self._files(piece)
        return {name: files[name] for name in asked if name in files and not name.endswith(TEXT_SUFFIXES)}

    def _files(self, piece: Piece) -> dict[str, bytes]:
        return self._store.files(piece.hand_in.student, piece.result.work) or {}

    def _listings(self, piece: Piece) -> Iterator[Listing]:
        files, asked = self._files(piece), [*self.scheme.files, *self.scheme.documents]
        for name in dict.fromkeys([*asked, *(name for name in files if name.endswith(".py"))]):
            if name in files and name.endswith(TEXT_SUFFIXES):
                key, text = _key(files[name]), decode(files[name]).removesuffix("\n")
                yield Listing(name, text, key, 1 if name in asked else self._copies[key])

    @cached_property
    def _copies(self) -> Counter[str]:
        return Counter(
            key for piece in self.pieces.values() for key in set(map(_key, self._files(piece).values()))
        )

    def _excerpts(self, marker: str) -> Iterator[tuple[str, list[tuple[int, str]]]]:
        """The lines of each comment that is about earlier work."""
        for piece in (self.pieces[id] for id in self.shares[marker]):
            for entry in piece.entries.values():
                if entry.line and entry.work != piece.result.work:
                    yield entry.id, excerpt(self._store, piece.hand_in, entry.work, entry.file, entry.line)

    def _class_id(self) -> str:
        """Tells this class from another year's in a browser's store. It outlasts the pages."""
        path = self.folder.private / "review-id"
        if not path.exists():
            write_atomically(path, secrets.token_hex(4))
        return path.read_text(encoding="utf-8")


def _key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _told(piece: Piece) -> dict[str, Any]:
    scores = [task.score for task in piece.result.tasks]
    return {"id": piece.id, "name": ", ".join(piece.members), "work": piece.result.work, "scores": scores}


def _groups(pieces: Iterable[Piece]) -> list[dict[str, Any]]:
    """Those who make one named mistake, or who fail alike, each with the first task that it costs them."""
    members: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    labels: dict[tuple[str, str], str] = {}
    for piece in pieces:
        for task in piece.result.tasks:
            found = {("", mistake): mistake for mistake in task.mistakes}
            if not found and task.signature and task.failure:
                found = {(task.id, task.signature): f"Failing alike: {task.failure.fact[:80]}"}
            labels |= found
            for key in found:
                members[key].setdefault(piece.id, task.id)
    groups: dict[tuple[str, ...], dict[str, Any]] = {}
    for key, tasks in members.items():
        if len(tasks) > 1:  # one cause that costs the same students several tasks is one group
            groups.setdefault((labels[key], *tasks), {"label": labels[key], "members": list(tasks.items())})
    return sorted(groups.values(), key=lambda group: -len(group["members"]))
