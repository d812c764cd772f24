"""What every layout is given, and what it gives back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from grader.course.intake.limits import Refused
from grader.course.intake.nodes import Node
from grader.submission import Origin


@dataclass(frozen=True)
class HandIn:
    """One handing-in. A student may have several."""

    student: str
    nodes: Sequence[Node]
    origin: Origin
    name: str = ""
    submitted_at: datetime | None = None
    marked_late: bool = False
    remarks: tuple[str, ...] = ()
    """For the student and the instructor."""


@dataclass(frozen=True)
class Layout:
    system: str
    attempts: list[HandIn]
    unplaced: list[Node]
    notices: list[str] = field(default_factory=list)


def latest_first(attempts: Sequence[HandIn]) -> dict[str, list[HandIn]]:
    """Each student's attempts."""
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


def inside(node: Node, name: str | None) -> list[Node]:
    """A course system names either a folder after the attempt, or each file, whose own `name` follows."""
    if name:
        return [node.named(name)]
    try:
        return list(node.children())
    except Refused:
        return [node]  # it is refused again when this student is read, and for this student alone
