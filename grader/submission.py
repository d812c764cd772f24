"""What one student handed in, held in memory so that it can travel to any worker."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal


@dataclass(frozen=True)
class Origin:
    """Where a submission came from, so that its grade and its report can go back there."""

    system: str = ""
    prefix: str = ""
    """What the course system put before the names of the student's files."""
    ids: tuple[str, ...] = ()
    """Every id known for the student. One that only a course system uses reads like `canvas:1234`."""
    team: str = ""
    """The group whose one hand-in this is, if any."""
    disputed: bool = False
    """Its id, name and address are not one student's on the roster, so its mark goes to nobody."""

    @property
    def is_anonymous(self) -> bool:
        """Whether Canvas hid the student behind an id that no gradebook has."""
        return self.system == "canvas" and self.prefix.startswith(("anon_", "LATE_anon_"))


Evidence = Literal["first line", "code", "answers", "shared sheet", "none"]


@dataclass(frozen=True)
class KnownSheet:
    """The worksheet that a submission answers. It gives away no other student's, nor the secret."""

    label: str
    """What its first line calls it."""
    seed: str
    """Gives its questions and their answers, so it is never stored or shown."""
    digest: str
    """Of the questions as they were issued."""
    owner: str
    """Whom it was issued to. Empty where that is lost."""
    evidence: Evidence


@dataclass(frozen=True)
class UnknownSheet:
    cause: Literal["changed", "other-secret", "foreign", "damaged"]
    reason: str
    """Completes a sentence that starts with the file's name."""
    advice: str = ""


@dataclass(frozen=True)
class Submission:
    student: str
    files: Mapping[str, bytes]
    """By relative POSIX path, with the assignment's own file names at the top. Source is UTF-8."""
    name: str = ""
    notes: tuple[str, ...] = ()
    """For the student: what was renamed, converted or left out."""
    flags: tuple[str, ...] = ()
    """For the instructor: what needs a human."""
    refusal: str = ""
    """Why nothing could be graded, such as an archive past the limits."""
    submitted_at: datetime | None = None
    """With no time zone where the download gives none."""
    marked_late: bool = False
    origin: Origin = Origin()
    documents: Mapping[str, bytes] = field(default_factory=dict)
    """For a marker to read. No code is run beside them."""
    sheet: KnownSheet | UnknownSheet | None = None
    """Set by `Plan.with_sheet`, for a marker that has no secret."""

    def digest(self) -> str:
        """Changes whenever grading could give another raw mark."""
        total = hashlib.sha256(repr((self.student, self.refusal)).encode())
        for path, content in sorted({**self.files, **self.documents}.items()):
            total.update(repr((path, len(content))).encode() + content)
        return total.hexdigest()


@dataclass(frozen=True)
class Sample:
    """A submission whose right mark is known. `audit` checks these, and `demo` grades them."""

    submission: Submission
    role: Literal["reference", "variant", "mistake", "starter", "idle"]
    mistake: str = ""
    tasks: tuple[str, ...] = ()
    """The tasks that a variant attempts, or in which idle code does no work. Empty means all."""
    affects: tuple[str, ...] = ()
    """The tasks on which a mistake can differ from the reference. Empty means all."""
