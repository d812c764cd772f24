"""Starts an instructor's own assignment from a small one that works or from a shipped one."""

import re
import shlex
from pathlib import Path

from grader.assignment.loading import load_assignment
from grader.assignment.shipped import shipped_names
from grader.assignment.solutions import folder_files
from grader.errors import InputError
from grader.release.templating import filled
from grader.storage import write_atomically
from grader.text import suggestion


def scaffold(folder: Path, original: str | None = None) -> str:
    """Returns what to tell the instructor."""
    name = folder.resolve().name
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", name):
        raise InputError(f"`{name}` cannot name an assignment; use English letters, digits, `-` and `_`.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; choose another name.")
    files = filled("assignment", name=name) if original is None else _copied(original, name)
    if taken := [file for file in files if (folder / file).exists()]:
        raise InputError(f"{folder / taken[0]}: exists already, so nothing was written; choose another name.")
    for file, content in files.items():
        write_atomically(folder / file, content)
    # A shipped name always means the shipped assignment.
    path = shlex.quote(f"./{folder}" if str(folder) in shipped_names() else folder.as_posix())
    parts = (
        "with a handout, starter, reference, variant and mistake" if original is None else f"from {original}"
    )
    handing = (
        f"worksheet {path} --roster FILE"
        if not load_assignment(folder.resolve()).code_tasks
        else f"release {path}"
    )
    return (
        f"Made {folder / 'assignment.toml'}, {parts}.\n"
        f"Test it:      tracemark audit {path}\n"
        f"Hand it out:  tracemark {handing} --out {shlex.quote(f'{folder.resolve()}-students')}"
    )


def _copied(original: str, name: str) -> dict[str, bytes]:
    """Its solutions stay where they are: the copy names them with `shipped:`."""
    if original not in shipped_names():
        raise InputError(
            f"No shipped assignment is called `{original}`; {suggestion(original, shipped_names())}"
        )
    files = folder_files(load_assignment(original).folder)
    named = files["assignment.toml"].replace(f'name = "{original}"'.encode(), f'name = "{name}"'.encode(), 1)
    return files | {"assignment.toml": named}
