"""Refuses to run students' code where it could read the course secret or another student's work."""

import os
import stat
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.assignment.secret import secret_file
from grader.assignment.settings import Assignment
from grader.errors import InputError
from grader.grading.code_marker import runner_for
from grader.sandbox.probe import readable
from grader.storage import PARTIAL_SUFFIX
from grader.text import listing

MOST_FILES_TRIED = 50
COMMAND_LINE = "the secret on this command line"


def require_confinement(assignment: Assignment, work: Path | None = None, out: Path | None = None) -> None:
    """Raises InputError, with the ways on, unless a probe from inside the sandbox can read nothing private.

    `work` is a class's download, and `out` the folder that will hold copies of it.
    """
    if not assignment.code_tasks:
        return
    with ExitStack() as cleanup, runner_for(assignment) as runner:
        private = dict(_private_files(work, out, cleanup))
        opened = readable(runner, list(private))
        if exposed := list(dict.fromkeys(what for path, what in private.items() if path in opened)):
            raise InputError(_refusal(exposed, runner.layers))


def _private_files(work: Path | None, out: Path | None, cleanup: ExitStack) -> Iterator[tuple[Path, str]]:
    """Each file to try, and what it stands for."""
    with suppress(OSError):  # the secret may be in no file
        mode = stat.S_IMODE(secret_file().stat().st_mode)
        yield _decoy(secret_file().resolve().parent, cleanup, mode), f"the secret in {secret_file().parent}"
    if any(argument.partition("=")[0] == "--secret" for argument in sys.argv):
        yield Path(f"/proc/{os.getpid()}/cmdline"), COMMAND_LINE
    # Other students' code runs in folders like this one, which only the grader's user may enter.
    scratch = Path(cleanup.enter_context(TemporaryDirectory(prefix="tracemark-")))
    yield _decoy(scratch, cleanup), "your private files"
    if work is not None:
        # A student's link may lead to a file that anyone can read, and must not stop the class.
        inside = (path for path in work.rglob("*") if not path.is_symlink() and os.path.isfile(path))
        for path in [work] if work.is_file() else islice(inside, MOST_FILES_TRIED):
            yield path, f"other students' work in {work}"
    if out is not None:
        with suppress(OSError):  # grading will say what is wrong with the folder
            nearest = next(each for each in (out, *out.absolute().parents) if each.is_dir())
            yield _decoy(nearest, cleanup), f"the results in {out}"


def _decoy(folder: Path, cleanup: ExitStack, mode: int | None = None) -> Path:
    """An empty file, with that mode or the usual one."""
    path = folder / f".decoy-{uuid.uuid4().hex}{PARTIAL_SUFFIX}"
    path.touch(exist_ok=False)
    cleanup.callback(path.unlink, missing_ok=True)
    if mode is not None:
        path.chmod(mode)
    return path


def _refusal(exposed: list[str], layers: list[str]) -> str:
    ways = []
    if COMMAND_LINE in exposed and "unprivileged-user" in layers:
        ways.append("Give the secret as TRACEMARK_SECRET, not by --secret.")
    if "unprivileged-user" in layers and exposed != [COMMAND_LINE]:
        ways.append("Keep those in a folder that other users cannot enter: chmod 700 FOLDER.")
    if {"landlock", "seatbelt"}.isdisjoint(layers):
        ways.append(
            "Use a machine or container that confines it: Linux 5.13 or later, with Landlock enabled."
        )
    else:
        ways.append("Move those out of the folders of Python and of the assignment's `packages`.")
    ways.append("Or, if you trust this code, give --unconfined.")
    fact = f"Nothing was graded, because student code could read {listing(exposed)}."
    return "\n".join([f"{fact} To go on:", *(f"- {way}" for way in ways)])
