"""A whole class's work, read one student at a time."""

import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from grader.assignment.settings import Assignment
from grader.course.intake.archives import Quota, contents
from grader.course.intake.inventory import shown
from grader.course.intake.limits import Refused
from grader.course.intake.names import is_archive, safe_ids
from grader.course.intake.nodes import Node, on_disk
from grader.course.intake.placing import placed
from grader.course.intake.recognising import layout_of
from grader.course.intake.required_files import Wanted, wanted_by
from grader.course.matching import owners_of
from grader.course.systems.layout import HandIn, Layout, latest_first
from grader.course.systems.plain import strays
from grader.errors import InputError
from grader.submission import Submission
from grader.text import printable

WHAT_TO_GIVE = "Give a course system's download, or a folder with a folder or a zip for each student."
ZIPPED_DOCUMENTS = (".xlsx", ".ods", ".docx", ".odt")


class Download:
    system: str
    """`canvas`, `moodle`, `gradescope`, `blackboard`, `brightspace`, `git` or `folder`."""
    students: list[str]
    """Those who handed something in, in order."""
    notices: list[str]
    """For the instructor."""
    strays: list[str]
    """What looks like work, but is under no student's name."""

    def __init__(self, layout: Layout, wanted: tuple[Wanted, ...]) -> None:
        self.system = layout.system
        self._wanted = wanted
        attempts = latest_first(layout.attempts)
        ids = safe_ids(attempts)
        self._attempts = {ids[student]: each for student, each in attempts.items()}
        self.students = sorted(self._attempts)
        renamed = [
            f"`{old}` has the id `{new}`, which can be a folder's name on any system."
            for old, new in ids.items()
            if old != new
        ]
        self.notices = [*map(printable, (*map(_unplaced_notice, layout.unplaced), *layout.notices, *renamed))]
        self.strays = [shown((node.name,)) for node in strays(layout.unplaced, wanted)]

    def submission(self, student: str) -> Submission:
        attempt, submission = self._latest_with_work(student)
        ids = tuple(map(printable, attempt.origin.ids))
        return replace(
            _told(submission, *attempt.remarks),
            name=printable(attempt.name),
            submitted_at=attempt.submitted_at,
            marked_late=attempt.marked_late,
            origin=replace(attempt.origin, prefix=printable(attempt.origin.prefix), ids=ids),
        )

    @property
    def _has_only_documents(self) -> bool:
        return all(each.is_document for each in self._wanted)

    def owners(self) -> dict[str, str]:
        """The student behind each other id that the download has."""
        return owners_of({student: attempts[0].origin.ids for student, attempts in self._attempts.items()})

    def _latest_with_work(self, student: str) -> tuple[HandIn, Submission]:
        """Students add a forgotten report, or a comment, as an attempt of its own."""
        latest, *earlier = attempts = self._attempts[student]
        submission = self._placed(student, latest)
        if not earlier:
            return latest, submission
        if not (
            submission.files or submission.refusal or (submission.documents and self._has_only_documents)
        ):
            for attempt in earlier:
                if (other := self._placed(student, attempt)).files:
                    remark = f"The latest attempt has nothing to grade, so {_called(attempt)} was graded."
                    return attempt, _told(other, remark)
        if not all(attempt.submitted_at for attempt in attempts):
            remark = f"It is not known which attempt is the latest; {_called(latest)} was graded."
            return latest, _told(submission, remark)
        note = f"Of {len(attempts)} attempts, the latest was graded: {_called(latest)}."
        return latest, replace(submission, notes=(note, *submission.notes))

    def _placed(self, student: str, attempt: HandIn) -> Submission:
        nodes = attempt.nodes
        if self.system in ("folder", "git", "gradescope") and len(nodes) == 1 and nodes[0].kind == "folder":
            try:
                nodes = nodes[0].children()
            except Refused as refusal:
                return Submission(student, {}, refusal=f"The folder {refusal}.")
        return placed(student, nodes, self._wanted)


@contextmanager
def open_download(
    path: Path, assignment: Assignment, known_ids: Collection[str] = (), ignore: Sequence[Path] = ()
) -> Iterator[Download]:
    """Opens a class's work.

    `known_ids` may settle how to read a name. `ignore` names what may lie inside `path` but is not work.
    """
    wanted = wanted_by(assignment)
    with ExitStack() as stack:
        try:
            top = _top_level(path, ignore, stack)
            layout = layout_of(path, top, wanted, known_ids, packed=path.is_file())
        except Refused as refusal:
            raise InputError(f"{path} {refusal}.") from refusal
        yield Download(layout, wanted)


def system_of_class(path: Path, assignment: Assignment) -> str:
    """As `Download.system`, if `path` reads as the work of several students. Otherwise empty."""
    with suppress(InputError), open_download(path, assignment) as download:
        with_work = (student for student in download.students if download.submission(student).files)
        if len(list(islice(with_work, 2))) == 2:
            return download.system
    return ""


def _top_level(path: Path, ignore: Sequence[Path], stack: ExitStack) -> Sequence[Node]:
    try:
        node = on_disk(path, ignore)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. {WHAT_TO_GIVE}") from error
    if node.kind == "folder":
        return node.children()
    if node.kind == "file" and path.suffix.lower() not in ZIPPED_DOCUMENTS:
        file = stack.enter_context(path.open("rb"))
        if is_archive(path.name) or (file.peek(2)[:2] == b"PK"):
            # The limits are each student's, not the class's.
            unlimited = Quota(sys.maxsize, sys.maxsize)
            return contents(file, stack.enter_context(tempfile.TemporaryFile()), unlimited)
    raise InputError(
        f"{path} is one file, not a class. {WHAT_TO_GIVE} To grade one file, use `tracemark check`."
    )


def _called(attempt: HandIn) -> str:
    when = attempt.submitted_at
    return f"the one of {when:%Y-%m-%d %H:%M}" if when else attempt.origin.prefix


def _told(submission: Submission, *remarks: str) -> Submission:
    """With remarks for both the student and the instructor."""
    if not remarks:
        return submission
    remarks = tuple(map(printable, remarks))
    return replace(submission, notes=(*remarks, *submission.notes), flags=(*remarks, *submission.flags))


def _unplaced_notice(node: Node) -> str:
    reasons = {"link": "it is a link, and links are not followed", "outside": "it points outside the archive"}
    return f"{shown((node.name,))} was not graded: {reasons.get(node.kind, 'it belongs to no student')}."
