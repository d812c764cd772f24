"""What the last finished run wrote, so that the next can skip what has not changed.

It is only a cache: without it, every stored result is still reused and every page is drawn again.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Literal

from pydantic import Field, TypeAdapter, ValidationError

from grader.course.folder import Folder, content_of, write_if_changed
from grader.record import Record
from grader.report.summary import Summary, TaskSummary
from grader.storage import sealed, unsealed


class Entry(Record):
    """All that the class's own files need to know of one student."""

    student: str
    name: str
    handed_in: bool
    score: float | None
    raw_score: float | None
    penalty: float
    task_scores: dict[str, float | None]
    fault: str
    """What went wrong in the grader, where something did."""
    work: str
    """A short digest of what was handed in."""
    flagged: bool
    confinement: tuple[str, ...]
    missing_layers: tuple[str, ...]
    summary: str
    """For the class page. It is packed, because most runs need not read it and a class may be large."""
    fingerprint: str
    stamp: str
    """Of the fingerprint and everything else that the two files depend on."""
    result_checksum: int
    report_checksum: int


class Ledger(Record):
    format: Literal[1] = 1
    plan: str = ""
    secret_check: str = ""
    overview: str = ""
    """Of the gradebook, the class page and everything that they depend on."""
    entries: dict[str, Entry] = Field(default_factory=dict)


def read_ledger(folder: Folder) -> Ledger:
    try:
        return Ledger.model_validate_json(unsealed(content_of(folder.ledger) or b"") or b"{}")
    except ValidationError:
        return Ledger()


def write_ledger(folder: Folder, ledger: Ledger) -> None:
    write_if_changed(folder.ledger, sealed(ledger.model_dump_json().encode()))


def checksum(content: bytes | None) -> int:
    """Guards against accidents, not forgery, and runs over every report in every regrade."""
    return -1 if content is None else zlib.crc32(content)


def packed(summary: Summary) -> str:
    return b64encode(zlib.compress(_summaries().dump_json(summary))).decode()


def unpacked(summaries: Iterable[str]) -> list[Summary]:
    """Students who did a task equally well share one record of it."""
    shared: dict[TaskSummary, TaskSummary] = {}
    parsed = (_summaries().validate_json(zlib.decompress(b64decode(text))) for text in summaries)
    return [replace(one, tasks=tuple(shared.setdefault(task, task) for task in one.tasks)) for one in parsed]


@cache
def _summaries() -> TypeAdapter[Summary]:
    return TypeAdapter(Summary)
