"""The folder that a student's process works in."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count


def fill(folder: str, files: Mapping[str, bytes], owner: int | None = None) -> None:
    made = set()
    for name, content in files.items():
        parts = name.split("/")
        if ".." in parts or os.path.isabs(name) or os.path.splitdrive(name)[0]:
            raise ValueError(f"{name!r} lies outside the submission")
        paths = [os.path.join(folder, *parts[:depth]) for depth in range(1, len(parts) + 1)]
        for parent in paths[:-1]:
            if parent not in made:
                os.makedirs(parent, exist_ok=True)
        with open(paths[-1], "wb", buffering=0) as file:
            while content:
                content = content[file.write(content) :]
        made.update(paths)
    if owner is not None:
        for path in made:
            os.chown(path, owner, owner)


def wipe(folder: str) -> None:
    """Empty it. Inner folders are hoisted, not entered, since they may nest deeper than any path can say."""
    names = (os.path.join(folder, f"{os.urandom(8).hex()}-{number}") for number in count())
    while entries := _entries(folder):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                _unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for inner in _entries(entry.path):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                    os.rename(inner.path, next(names))
                else:
                    _unlink(inner.path)
            os.rmdir(entry.path)


def remove(folder: str) -> None:
    with suppress(OSError):
        wipe(folder)
        os.rmdir(folder)


def holds_more(folder: str, files: int, size: int) -> bool:
    """Whether it is past either limit. A part that cannot be measured counts as past."""
    waiting = [folder]
    while waiting and files >= 0 and size >= 0:
        try:
            for entry in _entries(waiting.pop()):
                files -= 1
                with suppress(FileNotFoundError):
                    size -= entry.stat(follow_symlinks=False).st_size
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True
    return files < 0 or size < 0


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return list(entries)


def _unlink(path: str) -> None:
    try:
        os.unlink(path)
    except PermissionError:
        if os.name != "nt":
            raise
        os.chmod(path, 0o600)  # Windows keeps a read-only file
        os.unlink(path)
