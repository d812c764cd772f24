"""What the entries for one student's task come to. templates/rule.js is the same rule, for the page."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.course.by_hand.entries import Entry
from grader.course.scheme import Part


class Outcome(NamedTuple):
    marks: list[Entry]
    comments: list[Entry]
    """Those that stand. Of entries that say the same, one."""
    conflict: list[Entry]
    """Entries that cannot all be right. The task then has no score."""
    repeats: list[Entry]
    """Adjustments of which two may be one."""
    sum: float | None
    score: float | None
    """The sum, kept between 0 and the task's points."""


def outcome(
    task: Part, automatic: float | None, entries: Sequence[Entry], is_current: Callable[[Entry], bool]
) -> Outcome:
    """The order of the entries, and repeats among them, change no score."""
    replaced = {id for entry in entries for id in entry.replaces}
    live = sorted(
        (entry for entry in entries if entry.id not in replaced), key=lambda each: not is_current(each)
    )
    marks = [entry for entry in live if entry.kind == "mark"]
    marks = list(filter(is_current, marks)) or marks
    said: dict[object, Entry] = {}
    for entry in live:
        if entry.kind == "comment":
            said.setdefault((entry.adjustment, entry.comment, entry.file, entry.line), entry)
    comments = list(said.values())
    conflict = _conflict(task, live, marks)
    adjusting = [entry for entry in comments if entry.adjustment]
    repeats = next((list(pair) for pair in combinations(adjusting, 2) if _may_be_one(*pair)), [])
    base = points_of(task, marks[0]) if marks else automatic
    if conflict or base is None:
        return Outcome(marks, comments, conflict, repeats, None, None)
    total = round(base + sum(entry.adjustment for entry in adjusting), 6)
    return Outcome(marks, comments, conflict, repeats, total, min(max(total, 0), task.points))


def points_of(task: Part, mark: Entry) -> float | None:
    """Its number, or else full marks, less the rubric. None if it no longer fits the task."""
    base = task.points if mark.points is None else mark.points
    if not (task.is_by_hand and 0 <= base <= task.points and set(mark.rubric) <= task.rubric.keys()):
        return None
    return max(0, round(base - sum(task.rubric[name].points for name in set(mark.rubric)), 6))


def _conflict(task: Part, live: list[Entry], marks: list[Entry]) -> list[Entry]:
    """Marks that differ, or two changes of one entry that do."""
    values = {points_of(task, mark) for mark in marks}
    if len(values) > 1 or None in values:
        return marks
    for one, other in combinations([entry for entry in live if entry.replaces], 2):
        effects = {(each.kind == "mark", each.adjustment) for each in (one, other)}
        if len(effects) > 1 and set(one.replaces) & set(other.replaces):
            return [one, other]
    return []


def _may_be_one(one: Entry, other: Entry) -> bool:
    if one.adjustment * other.adjustment < 0:
        return False
    if one.line and other.line and (one.file, one.line) != (other.file, other.line):
        return False
    return one.marker != other.marker or not (one.id in other.seen or other.id in one.seen)
