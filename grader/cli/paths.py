"""Catches a slip in a path before anything is graded or written."""

import os
from collections.abc import Iterable
from pathlib import Path

from grader.assignment.shipped import shipped_names
from grader.course.intake.names import is_archive, is_notebook
from grader.errors import InputError


def an_assignment(name: str) -> str:
    """Turns away the submissions, given where the assignment belongs."""
    path = Path(name)
    if name not in shipped_names() and (
        not (path / "assignment.toml").exists() if path.is_dir() else _is_work(path)
    ):
        raise InputError(
            f"{name}: is not an assignment. Give the assignment first: a name from `tracemark list`, "
            "or a folder that holds an assignment.toml."
        )
    return name


def a_folder_to_write(path: Path) -> Path:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path}: is a file; --out needs a folder.")
    return writable(path)


def writable(path: Path) -> Path:
    """The path, if it is a folder that can be written in, or a name that can be made."""
    places = (path, *path.parents) if path.is_dir() else path.parents
    nearest = next(filter(Path.exists, places), Path())
    if not nearest.is_dir():
        raise InputError(f"{path}: cannot be written, since {nearest} is a file and not a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{path}: cannot be written, since you may not write in {nearest.resolve()}.")
    return path


def check_files_to_write(outputs: Iterable[Path | None], needed: Iterable[Path]) -> None:
    """Refuses an output that would replace an input or anyone's work. An earlier output may be replaced."""
    taken = {path.resolve() for path in needed}
    for path in filter(None, outputs):
        if path.exists() and not path.is_file():
            what = "a folder" if path.is_dir() else "not an ordinary file"
            raise InputError(f"{path}: is {what}; give the name of the file to write.")
        if path.resolve() in taken or (_is_work(path) and not _holds_only_reports(path)):
            raise InputError(f"{path}: writing here would replace a file that is needed; choose a new name.")
        taken.add(writable(path).resolve())


def _is_work(path: Path) -> bool:
    name = path.name
    return path.is_file() and (path.suffix.lower() == ".py" or is_notebook(name) or is_archive(name))


def _holds_only_reports(path: Path) -> bool:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            return all(name.endswith("report.html") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False
