"""A whole class's work, read one student at a time."""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from grader.assignment.settings import Assignment
from grader.course.matching import Claim, Matches, match
from grader.course.roster import Entry, Roster
from grader.errors import InputError
from grader.intake.archives import Allowance, contents
from grader.intake.ids import safe_ids
from grader.intake.inventory import shown
from grader.intake.layouts.layout import Attempt, Layout
from grader.intake.limits import Refused
from grader.intake.names import is_archive
from grader.intake.nodes import Node, on_disk
from grader.intake.placing import placed
from grader.intake.recognising import layout_of
from grader.intake.wanted import Wanted, wanted_by
from grader.submission import Origin, Submission
from grader.text import listing, plural, printable

WHAT_TO_GIVE = "Give a course system's download, or a folder with a folder or a zip for each student."


class Download:
    system: str
    """`canvas`, `moodle`, `gradescope`, `blackboard`, `brightspace`, `git` or `folder`."""
    students: list[str]
    """Those who handed something in, in order."""
    absent: list[Submission]
    """Those on the roster who did not."""
    notices: list[str]
    """For the instructor."""

    def __init__(self, layout: Layout, wanted: tuple[Wanted, ...], roster: Roster | None) -> None:
        self.system = layout.system
        self._wanted = wanted
        attempts = _latest_first(layout.attempts)
        claims = [Claim(student, each[0].name, each[0].origin) for student, each in attempts.items()]
        matches = match(claims, roster) if roster else Matches()
        absent = _absent(roster, matches, set(attempts)) if roster else {}
        ids = safe_ids([*attempts, *absent])
        self._attempts = {ids[student]: each for student, each in attempts.items()}
        self._entries = {
            ids[student]: found[0] for student, found in matches.entries.items() if _is_own(found)
        }
        self.students = sorted(self._attempts)
        self.absent = [
            Submission(
                ids[student], {}, entry.name, origin=Origin(roster.system if roster else "", "", entry.ids)
            )
            for student, entry in absent.items()
        ]
        notices = [
            *map(_unplaced_notice, layout.unplaced),
            *layout.notices,
            *(
                f"`{old}` has the id `{new}`, to be a folder's name on any system."
                for old, new in ids.items()
                if old != new
            ),
            *(_roster_notices(roster, claims, matches) if roster else ()),
        ]
        self.notices = list(map(printable, notices))

    def submission(self, student: str) -> Submission:
        attempt, submission, remarks = self._latest_with_work(student)
        entry = self._entries.get(student) or Entry(student)
        remarks = (*map(printable, attempt.remarks), *remarks)
        ids = tuple(dict.fromkeys((*attempt.origin.ids, *entry.ids)))
        return replace(
            submission,
            name=entry.name or attempt.name.encode(errors="replace").decode(),
            notes=(*remarks, *submission.notes),
            flags=(*remarks, *submission.flags),
            submitted_at=attempt.submitted_at or entry.submitted_at,
            marked_late=attempt.marked_late,
            origin=Origin(
                attempt.origin.system, printable(attempt.origin.prefix), tuple(map(printable, ids))
            ),
        )

    def _latest_with_work(self, student: str) -> tuple[Attempt, Submission, tuple[str, ...]]:
        """Students add a forgotten report, or a comment, as an attempt of its own."""
        latest, *earlier = self._attempts[student]
        submission = self._placed(student, latest)
        if not earlier:
            return latest, submission, ()
        if not submission.files and not submission.refusal:
            for attempt in earlier:
                if (other := self._placed(student, attempt)).files:
                    remark = f"The latest attempt has nothing to grade, so the one{_of(attempt)} was graded."
                    return attempt, other, (remark,)
        if not all(attempt.submitted_at for attempt in (latest, *earlier)):
            remark = f"It is not known which attempt is the latest; {latest.origin.prefix} was graded."
            return latest, submission, (printable(remark),)
        note = f"The latest of {len(earlier) + 1} attempts,{_of(latest)}, was graded.".replace(
            ", of", ", that of"
        )
        return latest, replace(submission, notes=(note, *submission.notes)), ()

    def _placed(self, student: str, attempt: Attempt) -> Submission:
        nodes = attempt.nodes
        if self.system in ("folder", "git", "gradescope") and len(nodes) == 1 and nodes[0].kind == "folder":
            try:
                nodes = nodes[0].children()
            except Refused as refusal:
                return Submission(student, {}, refusal=f"The folder {refusal}.")
        return placed(student, nodes, self._wanted)


@contextmanager
def open_download(
    path: Path, assignment: Assignment, roster: Roster | None = None, ignore: Sequence[Path] = ()
) -> Iterator[Download]:
    """`ignore` names files and folders that may lie inside `path` but are not submissions."""
    wanted = wanted_by(assignment)
    known_ids = {entry.student for entry in roster.entries} if roster else set()
    with ExitStack() as stack:
        try:
            top = _top_level(path, ignore, stack)
            layout = layout_of(path, top, wanted, known_ids, packed=path.is_file())
        except Refused as refusal:
            raise InputError(f"{path} {refusal}.") from refusal
        yield Download(layout, wanted, roster)


def _top_level(path: Path, ignore: Sequence[Path], stack: ExitStack) -> Sequence[Node]:
    try:
        node = on_disk(path, ignore)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. {WHAT_TO_GIVE}") from error
    if node.kind == "folder":
        return node.children()
    if node.kind == "file":
        file = stack.enter_context(path.open("rb"))
        if is_archive(path.name) or (file.peek(2)[:2] == b"PK"):
            # The limits are each student's, not the class's.
            unlimited = Allowance(sys.maxsize, sys.maxsize)
            return contents(file, stack.enter_context(tempfile.TemporaryFile()), unlimited)
    raise InputError(
        f"{path} is one file, not a class. {WHAT_TO_GIVE} To grade one file, use `tracemark check`."
    )


def _latest_first(attempts: list[Attempt]) -> dict[str, list[Attempt]]:
    by_student = defaultdict(list)
    for attempt in attempts:
        by_student[attempt.student].append(attempt)
    for each in by_student.values():
        if len(each) > 1:
            each.sort(
                key=lambda attempt: (_since_epoch(attempt.submitted_at), attempt.origin.prefix), reverse=True
            )
    return by_student


def _since_epoch(when: datetime | None) -> float:
    return (when - datetime(1970, 1, 1, tzinfo=when.tzinfo and UTC)).total_seconds() if when else 0.0


def _of(attempt: Attempt) -> str:
    return f" of {attempt.submitted_at:%Y-%m-%d %H:%M}" if attempt.submitted_at else " before it"


def _is_own(entries: list[Entry]) -> bool:
    return len(entries) == 1


def _absent(roster: Roster, matches: Matches, students: set[str]) -> dict[str, Entry]:
    """Someone who may own an unmatched submission is not called absent."""
    present = {
        entry.student for found in (*matches.entries.values(), *matches.contested.values()) for entry in found
    }
    return {
        f"{entry.student}-roster" if entry.student in students else entry.student: entry
        for entry in roster.entries
        if entry.student not in present
    }


def _unplaced_notice(node: Node) -> str:
    reasons = {"link": "it is a link, and links are not followed", "outside": "it points outside the archive"}
    return f"{shown((node.name,))} was not graded: {reasons.get(node.kind, 'it belongs to no student')}."


def _roster_notices(roster: Roster, claims: list[Claim], matches: Matches) -> Iterator[str]:
    yield from roster.notices
    if matches.by_name:
        yield f"{plural(len(matches.by_name), 'submission')} matched the roster by name alone."
    for claim in claims:
        who = f"{claim.student} ({claim.name})" if claim.name else claim.student
        if claim.student in matches.contested:
            options = listing((entry.student for entry in matches.contested[claim.student]), "or")
            yield (
                f"{who} was graded but not matched to the roster: it could be {options}, and so could another. "
                f"Add a column `user id` to the roster, with {claim.student} in the right row."
            )
        elif claim.student not in matches.entries:
            yield f"{who} was graded, but is not on the roster."
