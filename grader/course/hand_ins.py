"""Keeps all the work that was ever graded into a folder, and says which of it counts.

A hand-in is under the id that its download gave it. Whose it is, is decided later, in `class_list`.
"""

import io
import re
import zipfile
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError

from grader.course.folder import Folder, checksum, content_of, write_if_changed
from grader.course.intake.names import folder_name
from grader.course.matching import Claim
from grader.errors import InputError
from grader.record import Record
from grader.results import Result
from grader.submission import Origin, Submission

CANVAS_ATTACHMENT = re.compile(r"_(\d+)_$")
PICTURES: dict[str, object] = {"scenes": [], "counterexample": None, "also_shown": {}}
"""The fields of a task that hold them, each when empty."""


class Attempt(Record):
    """One handing-in: a submission, without its files."""

    work: str
    """A short digest of the files."""
    arrival: int
    """Counts up with each run that brings new work."""
    is_gradable: bool
    name: str = ""
    origin: Origin = Origin()
    submitted_at: datetime | None = None
    marked_late: bool = False
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    refusal: str = ""
    documents: tuple[str, ...] = ()
    is_shared: bool = False
    """Whether it is known to be the whole group's, though it is under one member's id."""
    time_is_lost: bool = False
    """Whether its download gave a time that the folder did not keep."""

    def follows(self, other: Self) -> bool:
        """Whether it counts instead of one that arrived before it. Work is never displaced by none."""
        if self.is_gradable != other.is_gradable:
            return self.is_gradable
        if self.submitted_at and other.submitted_at:
            return self.submitted_at.timestamp() >= other.submitted_at.timestamp()
        ours, theirs = (CANVAS_ATTACHMENT.search(each.origin.prefix) for each in (self, other))
        if ours and theirs and self.origin.system == other.origin.system == "canvas":
            return int(ours[1]) >= int(theirs[1])
        return True

    def repeats(self, other: Self) -> bool:
        same_time = other.time_is_lost or self.submitted_at == other.submitted_at
        return same_time and (self.work, self.origin.prefix) == (other.work, other.origin.prefix)


UNGRADED = {"result": None, "result_checksum": 0, "plan": "", "missing_layers": ()}
LOST = Attempt(work="lost", arrival=0, is_gradable=True)


class HandIn(Record):
    """hand-in.json."""

    format: Literal[1]
    student: str
    attempts: list[Attempt] = Field(min_length=1)
    """The last is the one that counts."""
    since: int = 0
    """The arrival of its first attempt."""
    sources: dict[str, str] = Field(default_factory=dict)
    """For each place that was graded from, the work that it held last."""
    result: Result | None = None
    """The judge's, without its pictures. None until the attempt that counts has been graded."""
    result_checksum: int = 0
    plan: str = ""
    """The digest of the plan that gave the result."""
    missing_layers: tuple[str, ...] = ()

    @property
    def attempt(self) -> Attempt:
        return self.attempts[-1]

    @property
    def claim(self) -> Claim:
        return Claim(self.student, self.attempt.name, self.attempt.origin)

    @property
    def stand_in(self) -> str:
        """What the work is known by in a folder that did not keep its files: the mark that it earns."""
        return f"earning-{self.result.raw_score if self.result else None}"

    def with_attempt(self, new: Attempt, source: str, is_latest: bool) -> "HandIn":
        """The hand-in after `source` has given this attempt.

        Work that has been seen before counts again only if a plain folder has changed back to it, so
        grading the first download once more does not undo the late one. `is_latest` makes it count.
        """
        known = next(filter(new.repeats, self.attempts), None)
        others = [each for each in self.attempts if each is not known and each != LOST]
        has_returned = self.sources.get(source, new.work) != new.work and not new.origin.prefix
        if is_latest or self.attempt == LOST:
            attempts = [*others, new]
        elif known is self.attempt:
            attempts = [*others, new.model_copy(update={"arrival": self.attempt.arrival})]
        elif known and not has_returned:
            attempts = self.attempts
        else:
            attempts = [*others, new] if new.follows(self.attempt) else [*others[:-1], new, self.attempt]
        now = {"attempts": attempts, "sources": self.sources | {source: new.work}}
        return self.model_copy(update=now | ({} if attempts[-1].work == self.attempt.work else UNGRADED))


def work_of(submission: Submission) -> str:
    """A short digest of the work. It begins with a letter, so that a spreadsheet keeps it as text."""
    return f"w{replace(submission, student='').digest()[:12]}"


def attempt_of(submission: Submission, arrival: int, needs_files: bool) -> Attempt:
    return Attempt(
        work=work_of(submission),
        arrival=arrival,
        is_gradable=bool(submission.files if needs_files else submission.documents),
        name=submission.name,
        origin=submission.origin,
        submitted_at=submission.submitted_at,
        marked_late=submission.marked_late,
        notes=submission.notes,
        flags=submission.flags,
        refusal=submission.refusal,
        documents=tuple(submission.documents),
    )


def brief(result: Result) -> Result:
    """The result without its pictures, which are most of its size."""
    tasks = [task.model_copy(update=PICTURES) for task in result.tasks]
    return result.model_copy(update={"tasks": tasks, "comparisons": []})


class Store:
    """`handed-in/`: for each id, a zip of each attempt, the judge's whole result, and hand-in.json."""

    def __init__(self, folder: Folder) -> None:
        self._root = folder.handed_in

    def read(self, expected: Collection[str] = ()) -> dict[str, HandIn]:
        """Every hand-in. An expected one that has gone is work with no result, never an absence."""
        found = {each.student: each for each in map(_hand_in, sorted(self._root.glob("*/hand-in.json")))}
        lost = {id: HandIn(format=1, student=id, attempts=[LOST]) for id in expected if id not in found}
        return found | lost

    def write(self, hand_in: HandIn) -> None:
        content = hand_in.model_dump_json(exclude_defaults=True).encode() + b"\n"
        write_if_changed(self._place(hand_in.student) / "hand-in.json", content)

    def keep_files(self, submission: Submission) -> None:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in sorted({**submission.files, **submission.documents}.items()):
                archive.writestr(zipfile.ZipInfo(name), content)
        write_if_changed(self._zip(submission.student, work_of(submission)), packed.getvalue())

    def files(self, student: str, work: str) -> dict[str, bytes] | None:
        """The files of one attempt, or None where the folder does not have them."""
        try:
            with zipfile.ZipFile(self._zip(student, work)) as archive:
                return {name: archive.read(name) for name in archive.namelist()}
        except (FileNotFoundError, zipfile.BadZipFile):
            return None

    def submission(self, hand_in: HandIn) -> Submission | None:
        """What is to be judged, with nothing of whose it is but its id."""
        attempt = hand_in.attempt
        if (files := self.files(hand_in.student, attempt.work)) is None:
            return None
        documents = {name: files.pop(name) for name in attempt.documents}
        return Submission(hand_in.student, files, refusal=attempt.refusal, documents=documents)

    def keep_result(self, student: str, whole: bytes) -> None:
        write_if_changed(self._place(student) / "judged.json", whole)

    def whole_result(self, hand_in: HandIn) -> bytes | None:
        """The judge's result with its pictures, or None if it is missing or has been changed."""
        whole = content_of(self._place(hand_in.student) / "judged.json")
        return whole if checksum(whole) == hand_in.result_checksum else None

    def _place(self, student: str) -> Path:
        return self._root / folder_name(student)

    def _zip(self, student: str, work: str) -> Path:
        return self._place(student) / f"{work}.zip"


def _hand_in(path: Path) -> HandIn:
    try:
        return HandIn.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(
            f"{path}: damaged, or from a later Tracemark. Restore it, or delete it and grade that work again."
        ) from error
