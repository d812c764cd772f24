"""Zip and tar archives as nodes. Nothing is ever unpacked to a path that an archive names."""

import bz2
import copy
import gzip
import io
import lzma
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any

from grader.course.intake import limits
from grader.course.intake.limits import Refused, too_large, too_many
from grader.course.intake.nodes import Kind, Node

DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
UNSUPPORTED = {b"Rar!": "RAR", b"7z\xbc\xaf": "7-Zip"}
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, ValueError, IndexError, OverflowError, RecursionError, NotImplementedError),
)
ZIP_ENTRY_MARK = b"PK\x01\x02"
ZIP_ENCRYPTED, ZIP_UTF8_NAMES = 0x1, 0x800


@dataclass
class Quota:
    """What is left of a student's limits, so that many archives cost no more than one."""

    size: int = limits.ARCHIVE_BYTES
    entries: int = limits.ARCHIVE_ENTRIES
    archives: int = limits.ARCHIVES

    def spend(self, size: int = 0, entries: int = 0, archives: int = 0) -> None:
        self.size -= size
        self.entries -= entries
        self.archives -= archives
        if self.size < 0:
            raise too_large(limits.ARCHIVE_BYTES)
        if self.entries < 0:
            raise too_many(limits.ARCHIVE_ENTRIES, "entries")
        if self.archives < 0:
            raise too_many(limits.ARCHIVES, "archives")


def opened(archive: Node, allowance: Quota) -> list[Node]:
    """The top level of a student's archive."""
    if archive.size > allowance.size:
        raise too_large(limits.ARCHIVE_BYTES)
    data = archive.read(limits.ARCHIVE_BYTES)
    # Counting the marks is a hundred times quicker than letting zipfile parse a huge directory.
    allowance.spend(size=len(data), entries=data.count(ZIP_ENTRY_MARK), archives=1)
    return contents(io.BytesIO(data), io.BytesIO(), allowance)


def contents(file: IO[bytes], scratch: IO[bytes], allowance: Quota) -> list[Node]:
    """The top level of any archive, known by its content. A compressed tar is inflated into `scratch`."""
    head = file.read(tarfile.BLOCKSIZE)
    file.seek(0)
    for mark, kind in UNSUPPORTED.items():
        if head.startswith(mark):
            raise Refused(f"is a {kind} archive, and only zip and tar can be opened")
    with _damage_refused():
        for mark, decompressor in DECOMPRESSORS.items():
            if head.startswith(mark):
                return _tree(_tar_entries(_inflated(decompressor(file), scratch, allowance), allowance))
        is_tar = head[257:262] == b"ustar"
        return _tree(_tar_entries(file, allowance) if is_tar else _zip_entries(file))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno is not None:
            raise  # the machine's fault; gzip and bz2 report bad data with no errno
        raise Refused("is damaged, or is packed in a way that cannot be opened") from error


def _inflated(stream: IO[bytes], scratch: IO[bytes], allowance: Quota) -> IO[bytes]:
    while chunk := stream.read(limits.MB):
        allowance.spend(size=len(chunk))
        scratch.write(chunk)
    scratch.seek(0)
    return scratch


def _tar_entries(file: IO[bytes], allowance: Quota) -> Iterator[Node]:
    archive = tarfile.TarFile(fileobj=file, encoding="utf-8")
    for member in archive:
        allowance.spend(entries=1)
        if member.size < 0:
            raise tarfile.ReadError("negative size")
        kind: Kind = "folder" if member.isdir() else "file" if member.isfile() else "link"
        yield Node(member.name, kind, member.size, partial(_tar_content, archive, member))


def _tar_content(archive: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    with _damage_refused():
        stream = archive.extractfile(member)
        return stream.read() if stream else b""


def _zip_entries(file: IO[bytes]) -> Iterator[Node]:
    archive = zipfile.ZipFile(file)
    for member in archive.infolist():
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        kind: Kind = "link" if is_link else "folder" if member.filename.endswith(("/", "\\")) else "file"
        yield Node(_zip_name(member), kind, member.file_size, partial(_zip_content, archive, member))


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not member.flag_bits & ZIP_UTF8_NAMES:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _zip_content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & ZIP_ENCRYPTED:
        raise Refused("is protected by a password")
    with _damage_refused():
        if member.compress_type == zipfile.ZIP_BZIP2:
            # zipfile inflates bzip2 without bound, whatever size the entry claims.
            with archive.open(_as_stored(member)) as packed, bz2.open(packed) as inflated:
                return inflated.read(member.file_size)
        with archive.open(member) as stream:
            # Small reads bound what an entry that lies about its size can inflate to.
            return b"".join(iter(partial(stream.read, 4096), b""))


def _as_stored(member: zipfile.ZipInfo) -> zipfile.ZipInfo:
    raw = copy.copy(member)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, member.compress_size
    del raw.CRC
    return raw


@dataclass
class _Folder:
    files: list[Node] = field(default_factory=list)
    folders: dict[str, "_Folder"] = field(default_factory=dict)

    def children(self) -> list[Node]:
        inner = (Node(name, "folder", children=folder.children) for name, folder in self.folders.items())
        return [*self.files, *inner]


def _tree(entries: Iterable[Node]) -> list[Node]:
    top = _Folder()
    for entry in entries:
        parts = [part for part in re.split(r"[/\\]", entry.name) if part not in ("", ".")]
        if ".." in parts:
            top.files.append(Node(entry.name, "outside"))
        elif parts:
            # What lies past the limit stays one name: the walk refuses it, or ignores it, before then.
            parts[2 * limits.FOLDER_DEPTH :] = filter(None, ["_".join(parts[2 * limits.FOLDER_DEPTH :])])
            folder = top
            for part in parts if entry.kind == "folder" else parts[:-1]:
                folder = folder.folders.get(part) or folder.folders.setdefault(part, _Folder())
            if entry.kind != "folder":
                folder.files.append(entry.named(parts[-1]))
    return top.children()
