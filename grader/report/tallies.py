"""What a class did, counted from its summaries."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.report.summary import Summary
from grader.text import listing, plural

BANDS = 10


@dataclass
class Rate:
    title: str
    passed: int = 0
    total: int = 0

    def add(self, passed: bool) -> None:
        self.passed += passed
        self.total += 1

    @property
    def percent(self) -> int:
        """Rounded so that 0 means nobody and 100 everybody."""
        if self.passed in (0, self.total):
            return 100 if self.passed else 0
        return min(99, max(1, round(100 * self.passed / self.total)))


@dataclass
class TaskRate(Rate):
    checks: dict[str, Rate] = field(default_factory=dict)


@dataclass
class Group:
    """Students who have something in common."""

    title: str
    detail: str = ""
    students: list[Summary] = field(default_factory=list)


class Marks(NamedTuple):
    mean: float
    median: float
    bands: list[int]
    """How many are in each tenth of the full mark. Full marks are a last band of their own."""


def marks(summaries: Sequence[Summary]) -> Marks | None:
    """Of those who handed in and have a mark."""
    marked = [(one.score, one.max_score) for one in summaries if one.handed_in and one.score is not None]
    if not marked:
        return None
    bands = Counter(_band(score, most) for score, most in marked)
    scores = [score for score, _ in marked]
    return Marks(statistics.fmean(scores), statistics.median(scores), [bands[at] for at in range(BANDS + 1)])


def _band(score: float, most: float) -> int:
    return BANDS if score >= most else min(BANDS - 1, int(round(BANDS * score / most, 9))) if score > 0 else 0


def pass_rates(summaries: Sequence[Summary]) -> dict[str, TaskRate]:
    """A grader fault counts neither way. A check that was never reached was not passed."""
    rates: dict[str, TaskRate] = {}
    for summary in summaries:
        for task in summary.tasks:
            rate = rates.get(task.id) or rates.setdefault(task.id, TaskRate(task.title))
            if summary.handed_in and task.status not in ("error", "pending"):
                rate.add(task.status == "passed")
                for check in task.checks:
                    if check.id not in rate.checks:
                        rate.checks[check.id] = Rate(check.title)
                    rate.checks[check.id].add(check.passed)
    for rate in rates.values():
        for part in rate.checks.values():
            part.total = rate.total
    return rates


def mistakes(summaries: Sequence[Summary]) -> list[Group]:
    """A student counts once for a mistake, in however many tasks it was made."""
    explanations = dict(pair for summary in summaries for task in summary.tasks for pair in task.explanations)
    groups: dict[str, Group] = {}
    for summary in summaries:
        for mistake in summary.mistakes:
            groups.setdefault(mistake, Group(mistake, explanations.get(mistake, ""))).students.append(summary)
    return sorted(groups.values(), key=lambda group: (-len(group.students), group.title))


def unnamed_failures(summaries: Sequence[Summary]) -> list[Group]:
    """Two or more students whose task fails in one way that no mistake names."""
    groups: dict[tuple[str, str], Group] = {}
    for summary in summaries:
        for task in summary.tasks:
            if task.signature and not task.mistakes and task.status in ("partial", "failed"):
                groups.setdefault((task.id, task.signature), Group(task.title, task.fact)).students.append(
                    summary
                )
    shared = [group for group in groups.values() if len(group.students) > 1]
    return sorted(_merged(shared), key=lambda group: -len(group.students))


def _merged(groups: list[Group]) -> list[Group]:
    """One cause that costs the same students several tasks is one group."""
    alike = defaultdict(list)
    for group in groups:
        alike[group.detail, tuple(one.student for one in group.students)].append(group)
    return [
        Group(listing(one.title for one in same), same[0].detail, same[0].students) for same in alike.values()
    ]


def concerns(summaries: Sequence[Summary]) -> list[Group]:
    """What needs a human: shared worksheets, then each flag with all who have it."""
    sheets, flags = defaultdict(list), defaultdict(list)
    for summary in summaries:
        if summary.worksheet:
            sheets[summary.worksheet].append(summary)
        for flag in dict.fromkeys(summary.flags):
            flags[flag].append(summary)
    return [
        *(
            Group(
                f"{plural(len(students), 'student')} handed in the same personal worksheet.",
                students=students,
            )
            for students in sheets.values()
            if len(students) > 1
        ),
        *(Group(flag, students=students) for flag, students in flags.items()),
    ]
