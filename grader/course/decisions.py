"""decisions.json: what the instructor has confirmed or taken out, and which work each typed row was for."""

import hashlib
from datetime import datetime
from typing import Literal

from pydantic import Field, ValidationError

from grader.course.folder import Folder, write_if_changed
from grader.errors import InputError
from grader.record import Record
from grader.text import read_text


class Decisions(Record):
    format: Literal[1] = 1
    confirmed: dict[str, str] = Field(default_factory=dict)
    """By a digest of the student, their work and the hold: the same in words."""
    removed: dict[str, str] = Field(default_factory=dict)
    """Each student who was taken out, with their id on the roster if they have one."""
    owners: dict[str, str] = Field(default_factory=dict)
    """For a hand-in that the roster does not settle, its student's id on the roster."""
    made_for: dict[str, list[str]] = Field(default_factory=dict)
    """By a digest of an override or a typed mark: the work that stood when the row was first read."""
    times: dict[str, dict[str, datetime]] = Field(default_factory=dict)
    """By student and work: the time that Moodle's worksheet gave when the two were first seen together."""
    old_works: dict[str, str] = Field(default_factory=dict)
    """The digest of each work that a folder of format 1 knew by another."""


def digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:20]


def read_decisions(folder: Folder) -> Decisions:
    path = folder.decisions
    try:
        return Decisions.model_validate_json(read_text(path)) if path.exists() else Decisions()
    except ValidationError as error:
        raise InputError(f"{path}: damaged, or from a later Tracemark; restore it from a copy.") from error


def write_decisions(folder: Folder, decisions: Decisions) -> None:
    if decisions != Decisions() or folder.decisions.exists():
        write_if_changed(folder.decisions, decisions.model_dump_json(indent=1).encode() + b"\n")
