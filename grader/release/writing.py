"""Writes a release into a folder, and never over a file that someone has edited."""

import glob
import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from grader.assignment.solutions import Files
from grader.errors import InputError
from grader.record import Record
from grader.storage import remove_file, write_atomically

MANIFEST = ".tracemark-release.json"


class Manifest(Record):
    format: Literal[1] = 1
    assignment: str
    audience: str
    files: dict[str, list[str]]
    """The digests that each file may have and still be as it was released."""


def read_manifest(folder: Path) -> Manifest | None:
    if not (path := folder / MANIFEST).exists():
        return None
    try:
        return Manifest.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(f"{path}: damaged, or from a later Tracemark; delete it and try again.") from error


def write_release(folder: Path, files: Files, assignment: str, audience: str, force: bool) -> list[str]:
    """Makes the folder hold this release. Returns the edited files that were left as they are."""
    earlier = read_manifest(folder)
    if earlier and (earlier.assignment, earlier.audience) != (assignment, audience):
        raise InputError(
            f"{folder}: holds the release of `{earlier.assignment}` for {earlier.audience}; "
            "choose another folder."
        )
    released = earlier.files if earlier else {}
    digests = {name: [_digest(content)] for name, content in files.items()}
    names = sorted(name for name in {*files, *released} if name in files or _is_inside(folder / name, folder))
    known = {name: [*released.get(name, ()), *digests.get(name, ())] for name in names}
    kept = [] if force else [name for name in names if _is_edited(folder / name, known[name])]

    def record(contents: dict[str, list[str]]) -> None:
        manifest = Manifest(assignment=assignment, audience=audience, files=contents)
        write_atomically(folder / MANIFEST, manifest.model_dump_json(indent=1) + "\n")

    record(known)  # so that a release that is cut short leaves nothing that looks edited
    for name in names:
        if name in kept:
            continue
        if name in files:
            write_atomically(folder / name, files[name])
        else:
            _remove(folder, name)
    record(digests | {name: released[name] for name in kept if name in released})
    return kept


def _digest(content: bytes) -> str:
    """Git on Windows changes line ends, and that is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:20]


def _is_edited(path: Path, digests: list[str]) -> bool:
    return path.exists() and (not path.is_file() or _digest(path.read_bytes()) not in digests)


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _remove(folder: Path, name: str) -> None:
    path = folder / name
    if path.suffix == ".py":  # running the tests left it compiled
        for compiled in path.parent.glob(f"__pycache__/{glob.escape(path.stem)}.*.pyc"):
            compiled.unlink()
        with suppress(OSError):
            (path.parent / "__pycache__").rmdir()
    remove_file(path, folder)
