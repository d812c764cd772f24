"""The output folder: who may write to it, where each file goes, and what it remembers."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from grader.course.intake.names import RESULTS_MARK
from grader.errors import InputError
from grader.record import Record
from grader.storage import PARTIAL_SUFFIX, write_atomically
from grader.submission import Submission
from grader.text import listing, read_text


class ClassRecord(Record):
    """class.json. It never holds the secret."""

    format: Literal[1]
    assignment: str = ""
    source: str = ""
    """The shipped assignment's name, or the path to its settings from the folder."""
    students: list[str]
    """The class as it is now. The folder may still hold results of students who have left."""
    finished: bool = True
    """False while a run is changing results, and after one that was cut short."""
    confinement: list[str] = Field(default_factory=list)
    """The layers that were active for every submission that ran."""
    roster: str | None = None
    groups: str | None = None
    policy: str | None = None
    overrides: str | None = None
    """Files given to an earlier run, relative to the folder."""


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def index(self) -> Path:
        return self.path / "index.html"

    @property
    def gradebook(self) -> Path:
        return self.path / "gradebook.csv"

    @property
    def record(self) -> Path:
        return self.path / "class.json"

    @property
    def students(self) -> Path:
        return self.path / "students"

    @property
    def private(self) -> Path:
        """Tracemark's own working files."""
        return self.path / RESULTS_MARK

    @property
    def ledger(self) -> Path:
        return self.private / "ledger"

    @property
    def marks(self) -> Path:
        """Where markers' tables go. Tracemark never writes to one."""
        return self.path / "marks"

    def source(self, student: str) -> Path:
        return self.path.joinpath("students", student, "source")

    def keep_source(self, submission: Submission) -> None:
        """Makes the student's `source` folder hold just the files that were graded or are to be read."""
        if not self.has_source(submission):
            shutil.rmtree(root := self.source(submission.student), ignore_errors=True)
            for name, content in {**submission.files, **submission.documents}.items():
                write_atomically(root / name, content)

    def has_source(self, submission: Submission) -> bool:
        return self.kept_source(submission.student) == {**submission.files, **submission.documents}

    def kept_source(self, student: str) -> dict[str, bytes]:
        root = self.source(student)
        return {
            path.relative_to(root).as_posix(): path.read_bytes()
            for path in sorted(root.rglob("*"))
            if path.is_file()
        }

    def result(self, student: str) -> Path:
        return self.path.joinpath("students", student, "result.json")

    def report(self, student: str) -> Path:
        return self.path.joinpath("students", student, "report.html")

    def read_record(self) -> ClassRecord:
        if not self.record.exists():
            return ClassRecord(format=1, students=[])
        try:
            return ClassRecord.model_validate_json(read_text(self.record))
        except ValidationError as error:
            raise InputError(
                f"{self.record}: damaged, or not from this version of Tracemark. Move it away, and give "
                "--roster, --groups, --policy and --overrides again if you used them."
            ) from error

    def write_record(self, record: ClassRecord) -> None:
        write_if_changed(self.record, (record.model_dump_json(indent=2) + "\n").encode())

    def check_is_ours(self) -> None:
        """Refuses a folder where grading would replace somebody else's files."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path}: is a file; --out needs a folder.")
        outputs = (self.index, self.gradebook, self.record, self.students)
        taken = [f"`{path.name}`" for path in outputs if os.path.lexists(path)]
        if taken and not self.ledger.exists() and not self._has_our_record():
            raise InputError(
                f"{self.path}: holds {listing(taken)}, which Tracemark did not write and will not replace. "
                "Choose another --out."
            )

    def _has_our_record(self) -> bool:
        try:
            return bool(self.read_record().assignment)
        except InputError:
            return False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs out. The system frees the lock of a killed run."""
        self.check_is_ours()
        self.private.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.private / "lock", timeout=0).acquire()
        except Timeout as error:
            raise InputError(f"{self.path}: another run is writing here; wait for it to end.") from error
        with held:
            yield

    def remove_partial_files(self, among_students: bool) -> None:
        """What a killed run was in the middle of writing."""
        for place in ("", f"{self.private.name}/", *(["students/*/"] if among_students else [])):
            for path in self.path.glob(f"{place}.*{PARTIAL_SUFFIX}"):
                path.unlink()


def content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def write_if_changed(path: Path, content: bytes) -> None:
    if content_of(path) != content:
        write_atomically(path, content)
