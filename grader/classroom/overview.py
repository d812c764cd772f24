"""The two files about the whole class: the gradebook and the class page."""

import hashlib
from collections.abc import Sequence

from grader.classroom.folder import Folder, content_of, write_if_changed
from grader.classroom.gradebook import gradebook
from grader.classroom.ledger import Entry, checksum, unpacked
from grader.grading.marker import Plan


def update_overview(
    folder: Folder, plan: Plan, entries: Sequence[Entry], notices: list[str], last: str
) -> str:
    """Returns the stamp to pass as `last` next time."""
    facts = ascii((plan.digest, notices, [(entry.stamp, entry.result_checksum) for entry in entries]))
    if _stamp(folder, facts) == last:
        return last
    from grader.report.index import class_page

    page = class_page(plan.assignment.title, unpacked(entry.summary for entry in entries), notices)
    write_if_changed(folder.index, page.encode(errors="backslashreplace"))
    write_if_changed(folder.gradebook, gradebook(plan.assignment, entries).encode(errors="backslashreplace"))
    return _stamp(folder, facts)


def _stamp(folder: Folder, facts: str) -> str:
    written = [checksum(content_of(path)) for path in (folder.gradebook, folder.index)]
    return hashlib.sha256(f"{facts}{written}".encode()).hexdigest()
