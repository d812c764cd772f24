"""Opens a graded folder for a command: works out the standing, and brings every file up to date with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.assignment.settings import Assignment
from grader.course.by_hand.entries import append_entries
from grader.course.class_files import update_overview
from grader.course.contents import find_assignment, read_contents
from grader.course.decisions import write_decisions
from grader.course.folder import ClassRecord, Folder
from grader.course.input_files import keep_copies
from grader.course.standing import class_standing
from grader.course.student_files import Ledger, read_ledger, remove_student, update_students, write_ledger
from grader.course.summary import Settled, confinement_of
from grader.errors import InputError


def settled(folder: Folder, repairs: bool = False) -> Settled:
    with opened(folder) as record:
        return settle(folder, record, repairs=repairs)


@contextmanager
def opened(folder: Folder) -> Iterator[ClassRecord]:
    """Locks a folder that has been graded, and gives its record in today's format."""
    if not (folder.path.is_dir() and folder.read_record().assignment):
        raise InputError(
            f"{folder.path}: holds no results; give the folder that `tracemark grade` wrote with --out."
        )
    with folder.locked():
        record = folder.read_record()
        if not record.finished:
            raise InputError(f"{folder.path}: grading was cut short; let `tracemark grade` finish first.")
        if record.format == 1:
            from grader.course.upgrading import upgrade

            record = upgrade(folder, record, find_assignment(folder, record))
        yield record


def settle(
    folder: Folder,
    record: ClassRecord,
    assignment: Assignment | None = None,
    jobs: int | None = None,
    repairs: bool = False,
) -> Settled:
    """Writes all that follows from what a locked folder holds. Bad input stops it before anything changes."""
    standing = class_standing(read_contents(folder, record, assignment))
    write_decisions(folder, standing.decisions)
    keep_copies(folder, standing.contents.files)
    if unkept := standing.contents.log.unkept:
        append_entries(folder, record.assignment, unkept)
    last, students = read_ledger(folder), [each.student.id for each in standing.standings]
    for gone in {*record.students, *last.students} - set(students):
        remove_student(folder, gone)
    written = update_students(folder, standing.standings, last.students, jobs, repairs)
    ledger = Ledger(students=written, overview=update_overview(standing, written, last.overview))
    now = {"students": students, "confinement": confinement_of(standing), "finished": True}
    folder.write_record(record.model_copy(update=now | {"last_read": standing.contents.files.last_read}))
    write_ledger(folder, ledger)
    moved = {id: old.score for id, old in last.students.items() if id in written and written[id] != old}
    return Settled(standing, moved, {id: each.fault for id, each in written.items() if each.fault})
