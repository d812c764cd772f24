"""The log of marks by hand. Entries are only ever added: one is changed or undone by a later one."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from filelock import FileLock
from pydantic import Field, ValidationError

from grader.assignment.settings import Identifier
from grader.course.folder import Folder
from grader.errors import InputError
from grader.record import Settings
from grader.storage import write_atomically
from grader.text import read_text

Points = Annotated[float, Field(allow_inf_nan=False, ge=-1e6, le=1e6)]
Name = Annotated[str, Field(min_length=1, max_length=300)]
MOST_MB = 100


class Entry(Settings):
    id: Name
    kind: Literal["mark", "comment", "withdrawal"]
    """A mark is all of one task's marking: its points and its items of the rubric. A comment may adjust."""
    marker: Name
    time: str = Field(default="", max_length=40)
    """In UTC, by the marker's clock. It orders the comments, and decides nothing."""
    student: Name
    task: Identifier
    work: str = Field(default="", max_length=80)
    """A digest of the work that was read."""
    replaces: tuple[str, ...] = ()
    """The entry that it replaces, and all that that one did."""
    points: Points | None = None
    """Before the rubric. None means full marks."""
    rubric: tuple[str, ...] = ()
    adjustment: Points = 0
    comment: str = Field(default="", max_length=100_000)
    file: str = ""
    line: int | None = Field(default=None, ge=1)
    seen: tuple[str, ...] = ()
    """The task's other adjustments that the marker could see."""
    batch: str = ""
    """Shared by the entries that were given to many students at once."""


class Heading(Settings):
    """The first line of a file of entries. Each other line is one entry."""

    format: Literal[2]
    assignment: str


def read_entries(path: Path, assignment: str, may_be_cut: bool = False) -> list[Entry]:
    """With `may_be_cut`, a last line with no end is passed over: nobody was told that it was stored."""
    *lines, last = read_text(path, MOST_MB).split("\n")
    heading, *rest = [each for each in (*lines, "" if may_be_cut else last) if each.strip()] or [""]
    try:
        found, entries = Heading.model_validate_json(heading), list(map(Entry.model_validate_json, rest))
    except ValidationError as error:
        raise InputError(
            f"{path}: damaged, or not saved by a marker's page of this Tracemark. Save it again, or "
            "move it away."
        ) from error
    if found.assignment != assignment:
        raise InputError(
            f"{path}: holds marks for `{found.assignment}`, not for `{assignment}`; move it away."
        )
    return entries


def append_entries(folder: Folder, assignment: str, entries: Sequence[Entry]) -> None:
    """Adds to the folder's own log, and returns when the disk has them."""
    with FileLock(folder.private / "log-lock"):
        if not folder.log.exists():
            write_atomically(folder.log, Heading(format=2, assignment=assignment).model_dump_json() + "\n")
        with folder.log.open("r+b") as file:
            file.truncate(file.seek(file.read().rfind(b"\n") + 1))
            file.write(
                "".join(each.model_dump_json(exclude_defaults=True) + "\n" for each in entries).encode()
            )
            file.flush()
            os.fsync(file.fileno())
