"""The two files about the whole class: the gradebook and the class page."""

import hashlib
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from grader.course.by_hand.division import read_division
from grader.course.folder import Folder, checksum, content_of, write_if_changed
from grader.course.holds import held_by_cause
from grader.course.policy import final_task_scores
from grader.course.scheme import Scheme
from grader.course.standing import ClassStanding
from grader.course.student_files import Written, read_ledger, write_ledger
from grader.course.summary import sandbox_warnings
from grader.course.tables import as_text, csv_text
from grader.results import Result


def update_overview(standing: ClassStanding, written: Mapping[str, Written], last: str) -> str:
    """Writes both files, unless nothing has changed. Returns the stamp to pass as `last` next time."""
    folder, scheme = standing.contents.folder, standing.contents.scheme
    notices = [*standing.notices, *sandbox_warnings(standing)]
    notices += [f"{student}: {each.fault}" for student, each in written.items() if each.fault]
    division = read_division(folder)
    markers, links = division.markers_of(standing), _links(folder, standing, list(division.students))
    facts = ascii((scheme.title, notices, markers, links, [each.stamp for each in written.values()]))
    if _stamp(folder, facts) == last:
        return last
    from grader.report.index import class_page
    from grader.report.summary import summarise

    results = [each.result for each in standing.standings]
    held = held_by_cause(results, markers)
    page = class_page(scheme.title, list(map(summarise, results)), notices, held, links)
    write_if_changed(folder.index, page.encode(errors="backslashreplace"))
    write_if_changed(folder.gradebook, gradebook(scheme, results).encode(errors="backslashreplace"))
    return _stamp(folder, facts)


def refresh_overview(standing: ClassStanding) -> None:
    """For a command that has since written a page which the class page tells of."""
    ledger = read_ledger(folder := standing.contents.folder)
    overview = update_overview(standing, ledger.students, ledger.overview)
    write_ledger(folder, ledger.model_copy(update={"overview": overview}))


def _links(folder: Folder, standing: ClassStanding, markers: list[str]) -> dict[str, str]:
    pages = {f"Marking by {marker}": f"{folder.review.name}/{marker}.html" for marker in markers}
    pages["Similar work"] = "similarity.html"
    pages = {title: page for title, page in pages.items() if (folder.path / page).is_file()}
    if term := standing.contents.record.term:
        pages["The term"] = term
    return {title: quote(page) for title, page in pages.items()}


def _stamp(folder: Folder, facts: str) -> str:
    written = [checksum(content_of(path)) for path in (folder.gradebook, folder.index)]
    return hashlib.sha256(f"{facts}{written}".encode()).hexdigest()


def gradebook(scheme: Scheme, results: Sequence[Result]) -> str:
    """The text of gradebook.csv. A held mark has no total."""
    tasks = list(map(final_task_scores, results))
    columns: dict[str, Sequence[str | float | None]] = {
        "student": [as_text(each.student) for each in results],
        "score": [each.score for each in results],
        "max_score": [scheme.max_score] * len(results),
        **{task: [each[task] for each in tasks] for task in scheme.points},
    }
    for title, cells in _extras(results).items():
        columns[f"_{title}" if title in columns else title] = cells  # no task's id starts so
    rows = zip(*columns.values(), strict=True)
    return csv_text(
        [columns, *([float(cell) if type(cell) is int else cell for cell in row] for row in rows)]
    )


def _extras(results: Sequence[Result]) -> dict[str, Sequence[str | float | None]]:
    extras: dict[str, Sequence[str | float | None]] = {}
    if any(each.name for each in results):
        extras["name"] = [as_text(each.name) for each in results]
    if not all(each.handed_in for each in results):
        extras["handed_in"] = ["yes" if each.handed_in else "no" for each in results]
    if any(each.score != each.raw_score for each in results):
        extras["raw_score"] = [each.raw_score for each in results]
    if any(penalties := [each.lateness.penalty if each.lateness else 0 for each in results]):
        extras["penalty"] = penalties
    if any(each.holds for each in results):
        extras["held"] = [" ".join(dict.fromkeys(hold.cause for hold in each.holds)) for each in results]
    return extras
