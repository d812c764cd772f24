"""Divides a graded class among its markers, and writes each a page that works with no server."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.course.by_hand.desk import Desk, pieces_of
from grader.course.by_hand.division import Division, divided, read_division
from grader.course.class_files import refresh_overview
from grader.course.folder import Folder, write_if_changed
from grader.course.graded import opened, settle
from grader.course.standing import ClassStanding
from grader.errors import InputError
from grader.storage import write_atomically


def write_review(folder: Folder, markers: Sequence[str] | None) -> dict[Path, int]:
    """Returns each page, with its number of works. With no `markers`, they are those of the last time."""
    with opened(folder) as record:
        standing = settle(folder, record).standing
        desk = _desk(standing, markers)
        for marker, share in desk.shares.items():
            write_atomically(folder.review / f"{marker}.html", desk.page(marker, is_served=False))
            for piece in (desk.pieces[id] for id in share):
                for name, content in desk.documents(piece).items():
                    copy = folder.review / f"{marker}-files" / piece.result.work / name
                    if not copy.exists():  # the marker may have written on it
                        write_atomically(copy, content)
        refresh_overview(standing)
    return {folder.review / f"{marker}.html": len(share) for marker, share in desk.shares.items()}


def open_desk(folder: Folder, markers: Sequence[str] | None) -> Desk:
    """Brings the folder up to date, and gives what the markers' pages should show."""
    with opened(folder) as record:
        standing = settle(folder, record, jobs=1).standing
        desk = _desk(standing, markers)
        refresh_overview(standing)
    return desk


def _desk(standing: ClassStanding, markers: Sequence[str] | None) -> Desk:
    folder, directory, pieces = standing.contents.folder, standing.directory, pieces_of(standing)
    old = read_division(folder).students
    markers = markers if markers is not None else list(old) or ["marker"]
    _check_names(markers)
    old = {
        marker: list(dict.fromkeys(directory.marked_as(each) for id in share for each in directory.named(id)))
        for marker, share in old.items()
    }
    begun = {
        marker: dict.fromkeys(
            id
            for id, piece in pieces.items()
            if any(entry.marker == marker and not entry.batch for entry in piece.entries.values())
        )
        for marker in markers
    }
    division = divided(list(pieces), markers, Division(students=old), begun)
    write_if_changed(folder.division, division.model_dump_json(indent=1).encode() + b"\n")
    folder.marks.mkdir(exist_ok=True)
    return Desk(standing, pieces, division)


def _check_names(markers: Sequence[str]) -> None:
    for marker in markers:
        if not re.fullmatch(r"\w[\w.-]{0,39}", marker):
            raise InputError(f"--markers: `{marker}` cannot name a file; use letters, digits, `-` and `_`.")
    if not markers or len({marker.casefold() for marker in markers}) < len(markers):
        raise InputError("--markers: name each marker once, such as --markers a,b,c.")
