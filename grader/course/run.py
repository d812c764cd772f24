"""One run of `grade`: a download in, an output folder brought up to date."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader.assignment.secret import derived
from grader.assignment.settings import Assignment
from grader.assignment.shipped import ROOT
from grader.course.class_files import update_overview
from grader.course.confinement import this_sandbox
from grader.course.folder import ClassRecord, Folder
from grader.course.groups import read_groups
from grader.course.input_files import CourseFiles, course_files, relative
from grader.course.intake.download import Download, open_download
from grader.course.ledger import Entry, Ledger, read_ledger, write_ledger
from grader.course.policy import read_policy
from grader.course.roster import read_roster
from grader.course.summary import RunSummary, confinement_of, sandbox_warnings
from grader.course.updating import Update
from grader.course.workers.pool import Pool
from grader.course.workers.work import ClassSetup, Order
from grader.errors import InputError
from grader.grading.planning import make_plan
from grader.progress import Progress, silent


@dataclass(frozen=True)
class Request:
    assignment: Assignment
    submissions: Path
    folder: Folder
    secret: str
    jobs: int | None = None
    roster: Path | None = None
    groups: Path | None = None
    policy: Path | None = None
    overrides: Path | None = None
    require_sandbox: bool = False
    scheduler: str | None = None
    progress: Progress = silent
    warn: Callable[[str], None] = print


def grade_class(request: Request) -> RunSummary:
    """Every input is read and checked before any result is touched."""
    assignment, folder = request.assignment, request.folder
    _check_places(request)
    if request.require_sandbox and request.scheduler is None and assignment.code_tasks:
        this_sandbox().require("This machine")
    with folder.locked():
        record = folder.read_record()
        given = {
            "roster": request.roster,
            "groups": request.groups,
            "policy": request.policy,
            "overrides": request.overrides,
        }
        files = course_files(folder, record, given)
        _check_nothing_carries_over(request, record, files)
        roster = read_roster(files.paths["roster"]) if "roster" in files.paths else None
        groups = read_groups(files.paths["groups"], roster) if "groups" in files.paths else []
        policy = read_policy(
            files.paths.get("policy"), files.paths.get("overrides"), assignment, folder.marks
        )
        with open_download(
            request.submissions, assignment, roster, [folder.path, *files.paths.values()], groups
        ) as download:
            _check_worksheets(request, download)
            plan = make_plan(assignment, request.secret)
            setup = ClassSetup(plan, policy.for_class(download.owners()), request.require_sandbox)
            return _update(request, setup, download, record, files)


def _update(
    request: Request, setup: ClassSetup, download: Download, old: ClassRecord, files: CourseFiles
) -> RunSummary:
    folder, last = request.folder, read_ledger(request.folder)
    for warning in (*files.warnings, *_differences(request, setup, old, last)):
        request.warn(warning)
    students = sorted([*download.students, *(absent.student for absent in download.absent)])
    record = ClassRecord(
        format=1, assignment=request.assignment.name, source=_source(request), students=students
    )
    record = record.model_copy(update=files.to_remember)
    folder.remove_partial_files(among_students=not old.finished)

    @contextmanager
    def start() -> Iterator[Pool]:
        with _pool(request, setup) as pool:
            folder.write_record(record.model_copy(update={"finished": False}))
            yield pool

    with request.progress(len(students)) as advance:
        update = Update(folder, setup, last, advance)
        update.revise(_orders(setup, download), start)
    entries = [update.entries[student] for student in students]
    notices = [*_mismatch(request, download), *download.notices, *setup.policy.notices(students)]
    _close_books(request, setup, entries, [*notices, *sandbox_warnings(entries)], last)
    folder.write_record(record.model_copy(update={"confinement": confinement_of(entries)}))
    old_scores, left = update.old_scores, sorted(set(last.entries or old.students) - set(students))
    if old.assignment not in ("", record.assignment):
        old_scores, left = {}, []
    return RunSummary(request.assignment, folder, entries, update.marked, old_scores, left, notices)


def _source(request: Request) -> str:
    """How `review` and `similar` will find the assignment."""
    source = request.assignment.source
    return (
        source.parent.name
        if source.parent.parent == ROOT / "assignments"
        else relative(source, request.folder.path)
    )


def _close_books(
    request: Request, setup: ClassSetup, entries: list[Entry], notices: list[str], last: Ledger
) -> None:
    ledger = Ledger(
        plan=setup.plan.digest,
        secret_check=_secret_check(request.secret),
        overview=update_overview(request.folder, setup.plan, entries, notices, last.overview),
        entries={entry.student: entry for entry in entries},
    )
    if ledger != last:
        write_ledger(request.folder, ledger)


def _check_places(request: Request) -> None:
    source, folder = request.submissions.resolve(), request.folder
    if not source.exists():
        raise InputError(f"{request.submissions}: no such file or folder.")
    if source == folder.path.resolve() or source.is_relative_to(folder.students.resolve()):
        raise InputError(
            f"{folder.path}: results would be written among the submissions; choose another --out."
        )


def _check_nothing_carries_over(request: Request, old: ClassRecord, files: CourseFiles) -> None:
    """Last week's groups, due time and appeals must not move this week's marks."""
    given = (request.groups, request.policy, request.overrides)
    inherited = [path for option, path in files.paths.items() if option != "roster" and path not in given]
    inherited += sorted(request.folder.marks.glob("*.csv"))
    if inherited and old.assignment not in ("", request.assignment.name):
        raise InputError(
            f"{request.folder.path}: holds results for `{old.assignment}`, and {inherited[0]} would be "
            f"applied to `{request.assignment.name}`. Choose another --out."
        )


def _check_worksheets(request: Request, download: Download) -> None:
    if request.assignment.questions:
        from grader.kinds.worksheet.marker import check_class

        check_class(request.assignment, request.secret, map(download.submission, download.students))


def _differences(request: Request, setup: ClassSetup, old: ClassRecord, last: Ledger) -> Iterator[str]:
    name, place = request.assignment.name, request.folder.path
    if old.assignment and old.assignment != name:
        yield f"{place} holds results for `{old.assignment}`. Results for `{name}` are replacing them."
    elif last.secret_check and last.secret_check != _secret_check(request.secret):
        yield (
            f"The course secret is not the one that {place} was last graded with. "
            "Everyone is being graded again, on other hidden cases."
        )
    elif last.plan and last.plan != setup.plan.digest:
        yield "The assignment or Tracemark has changed since the last run. Everyone is being graded again."


def _mismatch(request: Request, download: Download) -> Iterator[str]:
    if request.assignment.files and not any(
        download.submission(student).files for student in download.students
    ):
        name = request.assignment.name
        yield f"No submission holds a file that `{name}` grades. Is it the right assignment for this class?"


def _secret_check(secret: str) -> str:
    return derived(secret, "output folder").hex()[:8]


def _orders(setup: ClassSetup, download: Download) -> Iterator[Order]:
    for student in download.students:
        yield setup.order(download.submission(student), handed_in=True)
    for submission in download.absent:
        yield setup.order(submission, handed_in=False)


def _pool(request: Request, setup: ClassSetup) -> AbstractContextManager[Pool]:
    if request.scheduler is None:
        from grader.course.workers.local import cores, local_pool

        return local_pool(setup, request.jobs or cores())
    try:
        from grader.course.workers.cluster import cluster_pool
    except ImportError as error:
        raise InputError(
            '--scheduler needs dask.distributed. In the Tracemark folder, run: pip install ".[cluster]"'
        ) from error
    return cluster_pool(setup, request.scheduler, request.folder.path)
