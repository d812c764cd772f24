"""The files that an assignment's cases were made from, found by watching what is read while they are made.

Settings do not name a generator's data or imports, and its folder may also hold submissions and results.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from typing import Any

from grader.assignment.shipped import is_installed

Sources = dict[str, str]
"""The digest of each file or folder, by the path that it was opened with, in the order of reading."""

LISTINGS = ("os.listdir", "os.scandir")
_watchers: list[list[str]] = []


@contextmanager
def recorded_in(sources: Sources | None) -> Iterator[None]:
    """Adds to `sources` what the block reads, apart from Python, its packages and Tracemark."""
    if sources is None:
        yield
        return
    _listen()
    paths: list[str] = []
    _watchers.append(paths)
    try:
        yield
    finally:
        _watchers.pop()
    named = dict.fromkeys(map(_source_of, dict.fromkeys(paths)))
    sources.update({path: _digest(path) for path in named if not is_installed(path)})


def are_unchanged(sources: Sources) -> bool:
    return all(_digest(path) == digest for path, digest in sources.items())


@cache
def _listen() -> None:
    sys.addaudithook(_hear)  # a hook cannot be removed, so there is only ever one


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if not _watchers:
        return
    if event == "open":
        is_read = not arguments[2] & os.O_WRONLY
    elif event in LISTINGS:
        # Every import lists the assignment's folder, in which results may come and go.
        is_read = "importlib" not in sys._getframe(1).f_code.co_filename
    else:
        is_read = event == "sqlite3.connect"
    if is_read and not isinstance(arguments[0], int):
        _watchers[-1].append(os.fsdecode(arguments[0] or "."))


def _source_of(path: str) -> str:
    """An import may read a module's compiled copy alone."""
    if path.endswith(".pyc"):
        with suppress(ValueError):
            return source_from_cache(path)
    return path


def _digest(name: str) -> str:
    """Of a file's content or a folder's names. Empty where there is neither."""
    with suppress(OSError, ValueError):
        if os.path.isdir(name):
            names = sorted(each for each in os.listdir(name) if not each.startswith((".", "__pycache__")))
            return hashlib.sha256(ascii(names).encode()).hexdigest()
        if os.path.isfile(name):
            with open(name, "rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
