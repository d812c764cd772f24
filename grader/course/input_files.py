"""The roster, groups, policy and overrides of a folder: those that were named, else those found in it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.course.folder import ClassRecord, Folder, write_if_changed
from grader.errors import InputError

USUAL_NAMES = {"roster": None, "groups": None, "policy": "policy.toml", "overrides": "overrides.csv"}
COPIED = ("roster", "groups")
"""These are often downloads, and get tidied away. The others are typed, and may have moved to be edited."""


@dataclass(frozen=True)
class CourseFiles:
    paths: dict[str, Path]
    """Those in use, by the name of their option."""
    notices: list[str]


def remembering(folder: Folder, record: ClassRecord, given: Mapping[str, Path | None]) -> ClassRecord:
    """The record with the files that have just been named."""
    for path in filter(None, given.values()):
        if not path.is_file():
            raise InputError(f"{path}: no such file.")
    return record.model_copy(update={key: relative(path, folder.path) for key, path in given.items() if path})


def course_files(folder: Folder, record: ClassRecord) -> CourseFiles:
    paths, notices = {}, []
    for option, usual_name in USUAL_NAMES.items():
        usual = folder.path / usual_name if usual_name and (folder.path / usual_name).exists() else None
        named = getattr(record, option) and located(folder, getattr(record, option))
        if named and usual and usual.resolve() != named.resolve():
            raise InputError(
                f"{usual}: would not be used, because --{option} named {named}. Put all in one of the two, "
                f"and delete {usual.name} or give it as --{option}."
            )
        if named and not named.exists():
            notices.append(f"{named.name} has gone, so the copy that was last read is used as the {option}.")
            named = _copy_for(folder, option, named)
        if path := named or usual:
            paths[option] = path
    return CourseFiles(paths, notices)


def keep_copies(folder: Folder, files: CourseFiles) -> None:
    for option in files.paths.keys() & COPIED:
        write_if_changed(_copy(folder, option, files.paths[option]), files.paths[option].read_bytes())


def _copy(folder: Folder, option: str, path: Path) -> Path:
    return folder.private / f"{option}{path.suffix}"


def _copy_for(folder: Folder, option: str, path: Path) -> Path:
    if not (copy := _copy(folder, option, path)).exists():
        raise InputError(
            f"{path}: an earlier run was given this as --{option}, and it has gone. Put it back, give "
            f'--{option} to `tracemark grade` again, or do without by setting "{option}" to null in '
            f"{folder.record}."
        )
    return copy


def located(folder: Folder, remembered: str) -> Path:
    return Path(os.path.normpath(folder.path.resolve() / remembered))


def relative(path: Path, folder: Path) -> str:
    """The path from the folder, so that a course's folder can be moved or copied whole."""
    target = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(target, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(target)
