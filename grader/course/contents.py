"""Reads all that a graded folder holds, which is all that a mark can depend on."""

from dataclasses import dataclass

from grader.assignment.settings import Assignment
from grader.assignment.shipped import shipped_names
from grader.course.by_hand.log import Log, read_log
from grader.course.decisions import Decisions, read_decisions
from grader.course.folder import Batch, ClassRecord, Folder
from grader.course.groups import read_groups
from grader.course.hand_ins import HandIn, Store
from grader.course.input_files import CourseFiles, course_files, located
from grader.course.lateness import LateRules, read_late_rules
from grader.course.overrides import read_overrides
from grader.course.roster import Member, Roster, read_roster
from grader.course.scheme import Scheme, scheme_of
from grader.results import Override


@dataclass(frozen=True)
class Contents:
    folder: Folder
    record: ClassRecord
    scheme: Scheme
    is_outdated: bool
    """Whether the assignment's tasks or points have changed since the work was graded."""
    hand_ins: dict[str, HandIn]
    files: CourseFiles
    roster: Roster | None
    groups: list[Member]
    rules: LateRules | None
    overrides: dict[str, tuple[Override, ...]]
    log: Log
    decisions: Decisions

    @property
    def downloads(self) -> list[Batch]:
        """Every hand-in is in one, even if class.json has had to be made again."""
        return [Batch(students=sorted(self.hand_ins.keys() - _listed(self.record))), *self.record.downloads]


def _listed(record: ClassRecord) -> set[str]:
    return {student for batch in record.downloads for student in batch.students}


def read_contents(folder: Folder, record: ClassRecord, assignment: Assignment | None = None) -> Contents:
    """`assignment` saves reading it again."""
    assert record.scheme is not None
    scheme, is_outdated = record.scheme, False
    if record.source not in shipped_names() and (assignment := assignment or find_assignment(folder, record)):
        now = scheme_of(assignment)
        is_outdated = now.name == scheme.name and now.points != scheme.points
        scheme = now if (now.name, now.points) == (scheme.name, scheme.points) else scheme
    files = course_files(folder, record)
    paths = files.paths
    roster = read_roster(paths["roster"]) if "roster" in paths else None
    return Contents(
        folder=folder,
        record=record,
        scheme=scheme,
        is_outdated=is_outdated,
        hand_ins=Store(folder).read(_listed(record)),
        files=files,
        roster=roster,
        groups=read_groups(paths["groups"], roster) if "groups" in paths else [],
        rules=read_late_rules(paths["policy"]) if "policy" in paths else None,
        overrides=read_overrides(paths["overrides"], scheme) if "overrides" in paths else {},
        log=read_log(folder, scheme),
        decisions=read_decisions(folder),
    )


def find_assignment(folder: Folder, record: ClassRecord) -> Assignment | None:
    """The assignment that the folder was last graded with, as it is now, if it can be found."""
    from grader.assignment.loading import load_assignment

    if record.source in shipped_names():
        return load_assignment(record.source)
    source = located(folder, record.source)
    return load_assignment(source) if source.is_file() else None
