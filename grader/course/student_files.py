"""Keeps each student's result.json, report and copy of their files in step with their standing."""

import hashlib
import shutil
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from pydantic import Field, ValidationError

from grader.course.folder import Folder, checksum, content_of, write_if_changed
from grader.course.hand_ins import PICTURES, HandIn, Store
from grader.course.standing import Standing
from grader.errors import describe_fault
from grader.record import Record
from grader.results import Result, TaskResult
from grader.storage import remove_file, sealed, unsealed, write_atomically
from grader.text import decode
from grader.version import __version__

MANY = 60
"""So many reports are worth starting processes for."""
LINES_BEFORE = 2
LONGEST_LINE = 200


class Written(Record):
    score: float | None
    stamp: str = ""
    """Of all that the files were made from."""
    checksums: tuple[int, ...] = ()
    fault: str = ""
    """Why there is no report."""


class Ledger(Record):
    """What was last written, so that only what has changed is written again. No mark is read from it."""

    format: Literal[2] = 2
    students: dict[str, Written] = Field(default_factory=dict)
    overview: str = ""
    """Stands for the gradebook, the class page and all that they were made from."""


def read_ledger(folder: Folder) -> Ledger:
    try:
        return Ledger.model_validate_json(unsealed(content_of(folder.ledger) or b"") or b"{}")
    except ValidationError:
        return Ledger()


def write_ledger(folder: Folder, ledger: Ledger) -> None:
    write_if_changed(folder.ledger, sealed(ledger.model_dump_json().encode()))


class _Job(NamedTuple):
    result: Result
    hand_in: HandIn | None
    stamp: str


def update_students(
    folder: Folder, standings: Sequence[Standing], last: dict[str, Written], jobs: int | None, repairs: bool
) -> dict[str, Written]:
    """Writes the files that are out of date. With `repairs`, also those that were changed or deleted."""
    written, stale = {}, []
    for standing in standings:
        id, hand_in = standing.student.id, standing.student.hand_in
        facts = f"{__version__} {hand_in and hand_in.result_checksum} {standing.result.model_dump_json()}"
        stamp = hashlib.sha256(facts.encode()).hexdigest()[:20]
        old = last.get(id)
        if old and old.stamp == stamp and not (repairs and old.checksums != _checksums(folder, id)):
            written[id] = old
        else:
            stale.append(_Job(standing.result, hand_in, stamp))
    write = partial(_write, folder)
    if len(stale) < MANY or jobs == 1:
        done = list(map(write, stale))
    else:
        from grader.course.workers.local import cores, in_processes

        done = in_processes(write, stale, jobs or cores())
    written |= {job.result.student: each for job, each in zip(stale, done, strict=True)}
    return dict(sorted(written.items()))


def remove_student(folder: Folder, student: str) -> None:
    """Removes what was written for a row that has gone. The work itself is in `handed-in`."""
    shutil.rmtree(folder.source(student), ignore_errors=True)
    remove_file(folder.result(student), folder.students)
    remove_file(folder.report(student), folder.students)


def _checksums(folder: Folder, student: str) -> tuple[int, ...]:
    source = folder.kept_source(student)
    files = (
        content_of(folder.result(student)),
        content_of(folder.report(student)),
        ascii([*source]).encode(),
    )
    return (*map(checksum, files), checksum(b"".join(source.values())))


def _write(folder: Folder, job: _Job) -> Written:

    store, id = Store(folder), job.result.student
    result = whole_result(store, job.result, job.hand_in)
    write_if_changed(folder.result(id), result.model_dump_json().encode() + b"\n")
    files = store.files(job.hand_in.student, result.work) if job.hand_in else {}
    if files is not None and files != folder.kept_source(id):
        shutil.rmtree(folder.source(id), ignore_errors=True)
        for name, content in files.items():
            write_atomically(folder.source(id) / name, content)
    try:
        page = report_of(result)
    except Exception as error:
        folder.report(id).unlink(missing_ok=True)
        return Written(score=result.score, fault=f"The report could not be written: {describe_fault(error)}")
    write_if_changed(folder.report(id), page)
    return Written(score=result.score, stamp=job.stamp, checksums=_checksums(folder, id))


def report_of(result: Result, group: str = "") -> bytes:
    from grader.report.student import student_page

    return student_page(result, group).encode(errors="backslashreplace")


def whole_result(store: Store, result: Result, hand_in: HandIn | None) -> Result:
    """The result with the judge's pictures, and with the lines that each comment is about."""
    if hand_in is None:
        return result
    tasks = [_with_excerpts(task, store, hand_in) for task in result.tasks]
    if not result.fingerprint or (stored := store.whole_result(hand_in)) is None:
        return result.model_copy(update={"tasks": tasks})
    judged = Result.model_validate_json(stored)
    pictures = {task.id: {name: getattr(task, name) for name in PICTURES} for task in judged.tasks}
    tasks = [task.model_copy(update=pictures[task.id]) for task in tasks]
    return result.model_copy(update={"tasks": tasks, "comparisons": judged.comparisons})


def _with_excerpts(task: TaskResult, store: Store, hand_in: HandIn) -> TaskResult:
    if task.by_hand is None:
        return task
    remarks = [
        each.model_copy(update={"excerpt": excerpt(store, hand_in, each.work, each.file, each.line)})
        for each in task.by_hand.remarks
    ]
    return task.model_copy(update={"by_hand": task.by_hand.model_copy(update={"remarks": remarks})})


def excerpt(store: Store, hand_in: HandIn, work: str, file: str, line: int | None) -> list[tuple[int, str]]:
    """The numbered lines that lead up to `line`, in the work that the marker read."""
    if line is None or (content := (store.files(hand_in.student, work) or {}).get(file)) is None:
        return []
    lines = list(enumerate(decode(content).split("\n"), 1))
    shown = lines[max(0, line - 1 - LINES_BEFORE) : line] if line <= len(lines) else []
    return [(at, text[:LONGEST_LINE]) for at, text in shown]
