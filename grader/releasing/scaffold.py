"""Starts an instructor's own assignment from a small one that works."""

import re
import shlex
from pathlib import Path

from grader.assignment.shipped import shipped_names
from grader.errors import InputError
from grader.releasing.templating import filled
from grader.storage import write_atomically


def scaffold(folder: Path) -> str:
    """Returns what to tell the instructor."""
    name = folder.resolve().name
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", name):
        raise InputError(f"`{name}` cannot name an assignment; use English letters, digits, `-` and `_`.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; choose another name.")
    files = filled("assignment", name=name)
    if taken := [file for file in files if (folder / file).exists()]:
        raise InputError(f"{folder / taken[0]}: exists already, so nothing was written; choose another name.")
    for file, content in files.items():
        write_atomically(folder / file, content)
    # A shipped name always means the shipped assignment.
    path = shlex.quote(f"./{folder}" if str(folder) in shipped_names() else folder.as_posix())
    return (
        f"Made {folder / 'assignment.toml'}, with a handout, starter, reference, variant and mistake.\n"
        f"Test it:      tracemark audit {path}\n"
        f"Hand it out:  tracemark release {path} --out {shlex.quote(f'{folder.resolve()}-students')}"
    )
