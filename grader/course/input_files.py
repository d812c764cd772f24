"""The roster, groups, policy and overrides of a folder: those that were named, else those found in it."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.course.folder import ClassRecord, Folder, checksum, write_if_changed
from grader.errors import InputError

OPTIONS = ("roster", "groups", "policy", "overrides")
USUAL_NAME = re.compile(
    r"(roster|groups|policy|overrides)( ?\(\d+\)|( -)? copy)?(\.(toml|csv|tsv|txt|xlsx?|ods|numbers))+",
    re.IGNORECASE,
)
"""As a browser, a spreadsheet or an editor may have saved it."""
COPIED = ("roster", "groups")
"""These are often downloads, and get tidied away. The others are typed, and may have moved to be edited."""


@dataclass(frozen=True)
class CourseFiles:
    paths: dict[str, Path]
    """Those in use, by the name of their option."""
    notices: list[str]
    last_read: dict[str, tuple[int, int]]
    """As in the record."""


def remembering(folder: Folder, record: ClassRecord, given: Mapping[str, Path | None]) -> ClassRecord:
    """The record with the files that have just been named."""
    for path in filter(None, given.values()):
        if not path.is_file():
            raise InputError(f"{path}: no such file.")
    named = {option: relative(path, folder.path) for option, path in given.items() if path}
    last_read = {option: sums for option, sums in record.last_read.items() if option not in named}
    return record.model_copy(update={**named, "last_read": last_read})


def course_files(folder: Folder, record: ClassRecord) -> CourseFiles:
    paths, notices, last_read = {}, [], dict(record.last_read)
    for option in OPTIONS:
        found = found_in(folder, option)
        named = getattr(record, option) and located(folder, getattr(record, option))
        if named and named.exists():
            others = [each for each in found if option not in COPIED and not each.samefile(named)]
            found = [named, *others]
            if not named.is_relative_to(folder.path.resolve()):
                last_read[option] = _checked(named, option, last_read.get(option))
        elif named and not found:
            found = [_copy_for(folder, option, named)]
            notices.append(f"{named.name} has gone, so the copy that was last read is used as the {option}.")
        if found[1:]:
            raise InputError(
                f"{found[1]}: either this or {found[0]} may be the {option}. Put all in one of the two, "
                "and move the other away."
            )
        if found:
            paths[option] = found[0]
    return CourseFiles(paths, notices, last_read)


def _checked(path: Path, option: str, last: tuple[int, int] | None) -> tuple[int, int]:
    """The file's checksums. A folder that was moved alone may find a stranger in place of its own file."""
    place, content = checksum(bytes(path)), checksum(path.read_bytes())
    if last and place != last[0] and content != last[1]:
        raise InputError(
            f"{path}: the graded folder has moved, and this differs from the {option} that it last read. "
            f"Give the right file to `tracemark grade` as --{option}."
        )
    return place, content


def found_in(folder: Folder, option: str) -> list[Path]:
    """The files in the folder that are named like the option."""
    names = ((path, USUAL_NAME.fullmatch(path.name)) for path in sorted(folder.path.glob("*.*")))
    return [path for path, name in names if name and name[1].lower() == option]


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
