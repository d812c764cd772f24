"""Reads what one process wrote: its survey, which is ours, and its channel, which may be the student's."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from grader.errors import GraderError
from grader.sandbox.inside import wire
from grader.sandbox.jobs import Batch, PassedOver, Stop

GARBLED = Stop(reason="garbled")
MAX_REMARKS = 10
MAX_TEXT = 4_000
MAX_STATEMENTS = 10**6


@dataclass(frozen=True)
class SourceReport:
    """What the process found in the source, before any of it ran."""

    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    dumped: bytes = b""
    """The compiled code. The grader hands it on unread."""


def survey(report: bytes, ending: Stop) -> SourceReport:
    """Reads the survey from what the process appended to its brief."""
    first, _, rest = report.partition(b"\n")
    if first == wire.READY and not rest:  # compiling the source ended it
        return SourceReport()
    if first != wire.READY or not rest.startswith(b"["):
        cause = (rest or first).decode(errors="replace").strip() or ending.message or ending.reason
        raise GraderError(f"A student's process could not be set up: {cause}")
    remarks, _, dumped = rest.partition(b"\n")
    notes, flags = json.loads(remarks)
    return SourceReport(
        tuple(notes[:MAX_REMARKS]), tuple(flags[:MAX_REMARKS]), dumped if len(dumped) < 2**23 else b""
    )


@dataclass
class BatchSection:
    """What the channel says about one batch."""

    loaded: bool = False
    defined_at: int | None = None
    lines: list[bytes] = field(default_factory=list)
    outputs: dict[int, str] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    stop: Stop | None = None
    """Why it did not load, or did not finish."""
    passed_over: list[PassedOver] = field(default_factory=list)
    running: bytes = b"null"
    """The last word on which top-level statement is running, still in JSON."""

    def overrun(self) -> tuple[str, int] | None:
        """The top-level statement during which the batch stopped."""
        if self.stop and self.stop.reason != "garbled":
            with suppress(ValueError, RecursionError):
                match json.loads(self.running):
                    case [str(file), int(index)]:
                        return file, index
        return None


def sections(data: bytes, batches: Sequence[Batch], ending: Stop) -> Iterator[BatchSection]:
    """One for each batch that the process began, and always one for the first."""
    lines = _lines(data)
    for number, batch in enumerate(batches):
        opening = next(lines, None)
        if opening != wire.LOADING + b"null":
            if number == 0:
                yield BatchSection(stop=ending if opening is None else GARBLED)
            return
        section = BatchSection()
        try:
            finished = _read(section, lines, len(batch.calls))
        except (ValueError, RecursionError):
            finished, ending = False, GARBLED
        if not finished:
            section.stop = ending
        yield section
        if not finished:
            return


def _lines(data: bytes) -> Iterator[bytes]:
    """Whole lines only, and lazily: millions of empty ones must not fill the grader's memory."""
    start = 0
    while (end := data.find(b"\n", start)) >= 0:
        yield data[start:end]
        start = end + 1


def _read(section: BatchSection, lines: Iterator[bytes], calls: int) -> bool:
    """Whether the batch came to its end."""
    statements = 0
    for count, line in enumerate(lines):
        mark = line[:1]
        if mark == wire.RECORD and section.loaded and len(line) <= wire.RECORD_BYTES:
            section.lines.append(line)
            section.running = b"null"
        elif len(line) > 6 * MAX_TEXT or count - statements > 100 * (calls + 1):
            raise ValueError
        elif mark == wire.RUNNING and statements < MAX_STATEMENTS:
            section.running, statements = line[1:], statements + 1
        else:
            _note(section, mark, json.loads(line[1:]))
        if section.stop or (section.loaded and len(section.lines) == calls):
            return True
    return False


def _note(section: BatchSection, mark: bytes, value: Any) -> None:
    match mark, value:
        case wire.LOADED, None | int() if not section.loaded:
            section.loaded, section.defined_at = True, value if 0 < (value or 0) < 10**7 else None
        case wire.NOT_LOADED, dict() if not section.loaded:
            section.stop = Stop.model_validate_json(json.dumps(value))
        case wire.PASSED_OVER, dict() if len(section.passed_over) < wire.MOST_PASSED_OVER:
            section.passed_over.append(PassedOver.model_validate_json(json.dumps(value)))
        case wire.OUTPUT, str():
            section.outputs[len(section.lines)] = _text(value)
        case wire.FLAG, str():
            if _text(value) not in section.flags and len(section.flags) < MAX_REMARKS:
                section.flags.append(_text(value))
        case _:
            raise ValueError


def _text(value: str) -> str:
    return value[:MAX_TEXT].encode(errors="replace").decode()
