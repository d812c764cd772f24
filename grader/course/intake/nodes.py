"""One view of files and folders, on disk or in an archive. Nothing is read until it is asked for."""

import os
import stat
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from grader.course.intake.limits import Refused, too_large

Kind = Literal["file", "folder", "link", "outside"]
"""A `link` is also a device or a pipe. `outside` is an entry whose path climbs out of its archive."""


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    kind: Kind
    size: int = 0
    content: Callable[[], bytes] = field(default=bytes, repr=False)
    children: Callable[[], Sequence["Node"]] = field(default=tuple, repr=False)

    def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise too_large(limit)
        return self.content()

    def named(self, name: str) -> "Node":
        return replace(self, name=name)


def on_disk(path: Path, ignore: Sequence[Path] = ()) -> Node:
    """A file or folder as a node.

    `path` itself may be a link, since the user named it. No link below it is followed.
    """
    real = path.resolve()
    name = os.path.basename(os.path.abspath(path))
    status = real.stat()
    if stat.S_ISDIR(status.st_mode):
        ignored = frozenset(str(each.resolve()) for each in ignore)
        return Node(name, "folder", children=partial(_listed, str(real), ignored))
    if stat.S_ISREG(status.st_mode):
        return Node(name, "file", status.st_size, partial(_read, str(real)))
    return Node(name, "link")


def _listed(folder: str, ignored: frozenset[str]) -> list[Node]:
    try:
        with os.scandir(folder) as entries:
            return [_node(entry, ignored) for entry in entries if not _is_ignored(entry.path, ignored)]
    except (PermissionError, FileNotFoundError) as error:
        raise Refused(f"could not be read ({error.strerror})") from error


def _is_ignored(path: str, ignored: frozenset[str]) -> bool:
    """Also true of a folder that exists only to hold an ignored one."""
    for each in ignored:
        if each == path:
            return True
        if each.startswith(path + os.sep):
            return all(_is_ignored(os.path.join(path, name), ignored) for name in os.listdir(path))
    return False


def _node(entry: os.DirEntry[str], ignored: frozenset[str]) -> Node:
    if entry.is_file(follow_symlinks=False):
        return Node(entry.name, "file", entry.stat().st_size, partial(_read, entry.path))
    if entry.is_dir(follow_symlinks=False) and not _is_junction(entry):
        return Node(entry.name, "folder", children=partial(_listed, entry.path, ignored))
    return Node(entry.name, "link")


def _is_junction(entry: os.DirEntry[str]) -> bool:
    if os.name != "nt":
        return False
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return tag == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except (PermissionError, FileNotFoundError) as error:
        raise Refused(f"could not be read ({error.strerror})") from error
