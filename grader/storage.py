"""Writing files so that a crash leaves the old content or the new, never a part."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

PARTIAL_SUFFIX = ".tracemark-partial"


def sealed(content: bytes) -> bytes:
    """The data with a checksum in front, for a cache: a damaged one may still parse."""
    return hashlib.sha256(content).hexdigest().encode() + b"\n" + content


def unsealed(stored: bytes) -> bytes | None:
    """What was sealed, or None if it has changed since."""
    content = stored.partition(b"\n")[2]
    return content if sealed(content) == stored else None


def write_atomically(path: Path, content: str | bytes, mode: int = 0o666) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name[:100]}.{os.getpid()}{PARTIAL_SUFFIX}")
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        partial.replace(path)
    except BaseException as error:
        partial.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


def remove_file(path: Path, root: Path) -> None:
    """Removes a file if it is there, and the folders below `root` that this leaves empty."""
    path.unlink(missing_ok=True)
    with suppress(OSError):  # at the first folder that still holds something
        for parent in path.relative_to(root).parents[:-1]:
            (root / parent).rmdir()
