"""The roster, groups, policy and overrides of a run: given now, else earlier, else found in the folder."""

import os
from dataclasses import dataclass
from pathlib import Path

from grader.course.folder import ClassRecord, Folder
from grader.errors import InputError

USUAL_NAMES = {"roster": None, "groups": None, "policy": "policy.toml", "overrides": "overrides.csv"}


@dataclass(frozen=True)
class CourseFiles:
    paths: dict[str, Path]
    """Those in use, by the name of their option."""
    to_remember: dict[str, str]
    warnings: list[str]


def course_files(folder: Folder, record: ClassRecord, given: dict[str, Path | None]) -> CourseFiles:
    paths, to_remember, warnings = {}, {}, []
    for option, usual_name in USUAL_NAMES.items():
        usual = folder.path / usual_name if usual_name and (folder.path / usual_name).exists() else None
        if path := given[option] or _earlier(folder, option, getattr(record, option)):
            paths[option], to_remember[option] = path, relative(path, folder.path)
            if usual and usual.resolve() != path.resolve():
                warnings.append(f"{usual} is not used, because --{option} named {path}.")
        elif usual:
            paths[option] = usual
    return CourseFiles(paths, to_remember, warnings)


def _earlier(folder: Folder, option: str, remembered: str | None) -> Path | None:
    if not remembered:
        return None
    path = Path(os.path.normpath(folder.path.resolve() / remembered))
    if not path.exists():
        raise InputError(
            f"{path}: an earlier run was given this as --{option}, and it has gone. Put it back, give "
            f'--{option} again, or grade without one by setting "{option}" to null in {folder.record}.'
        )
    return path


def relative(path: Path, folder: Path) -> str:
    """The path from the folder, so that a course's folder can be moved or copied whole."""
    target = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(target, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(target)
