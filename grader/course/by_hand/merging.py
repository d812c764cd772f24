"""Puts one student's marks by hand into their result. Where they leave doubt, the mark is held."""

from collections.abc import Iterable, Mapping, Sequence

from grader.course.by_hand.entries import Entry
from grader.course.by_hand.rule import Outcome, outcome, points_of
from grader.course.scheme import Part, Scheme
from grader.results import ByHand, Hold, Remark, Result, TaskResult, status_of, total_of
from grader.text import listing, number


def with_marks(
    result: Result, scheme: Scheme, entries: Sequence[Entry], sources: Mapping[str, str]
) -> tuple[Result, dict[str, list[Hold]]]:
    """The result with these entries, and the holds that each task has from them.

    `sources` gives the file of each entry that was typed.
    """
    parts, tasks, holds = {task.id: task for task in scheme.tasks}, [], {}
    for task in result.tasks:
        if own := [entry for entry in entries if entry.task == task.id]:
            part = parts[task.id]
            found = outcome(part, task.score, own, lambda entry: entry.work == result.work)
            holds[task.id] = _holds(part, found, result.work, sources)
            task = _marked(task, part, found)
        tasks.append(task)
    flags = [*result.flags, *(flag for task in tasks if task.by_hand for flag in task.by_hand.flags)]
    return result.model_copy(update={"tasks": tasks, "raw_score": total_of(tasks), "flags": flags}), holds


def _marked(task: TaskResult, part: Part, found: Outcome) -> TaskResult:
    if not (found.marks or found.comments):
        return task
    marks = [] if found.conflict else found.marks[:1]
    flags = []
    if found.sum is not None and found.score is not None and found.sum != found.score:
        given, kept = number(found.sum), number(found.score)
        flags.append(f"The adjustments to `{task.id}` give {given}, so it stops at {kept}.")
    by_hand = ByHand(
        remarks=[remark for entry in (*marks, *found.comments) for remark in _remarks(part, entry)],
        automatic_score=task.score,
        automatic_status=task.status,
        flags=flags,
    )
    if task.status == "error" or found.score == task.score:  # nothing may hide a fault
        return task.model_copy(update={"by_hand": by_hand})
    status = "pending" if found.score is None else status_of(found.score, task.max_score)
    return task.model_copy(update={"score": found.score, "status": status, "by_hand": by_hand})


def _remarks(part: Part, entry: Entry) -> list[Remark]:
    said = Remark(marker=entry.marker, work=entry.work)
    if entry.kind == "comment":
        place = {"file": entry.file, "line": entry.line}
        return [said.model_copy(update={"adjustment": entry.adjustment, "text": entry.comment, **place})]
    items = [
        said.model_copy(update={"rubric": name, "adjustment": -item.points, "text": item.text or name})
        for name, item in part.rubric.items()
        if name in entry.rubric
    ]
    return [said.model_copy(update={"mark": entry.points}), *items] if entry.points is not None else items


def _holds(part: Part, found: Outcome, work: str, sources: Mapping[str, str]) -> list[Hold]:
    def told(entries: Iterable[Entry]) -> str:
        return listing(f"{_amount(part, each)} {_source(each, sources)}" for each in entries)

    adjusting = [entry for entry in found.comments if entry.adjustment]
    stale = [entry for entry in (*found.marks, *adjusting) if entry.work != work]
    reasons = {
        "marks-conflict": found.conflict and f"`{part.id}` has {told(found.conflict)}.",
        "repeated-adjustment": found.repeats and f"`{part.id}` has {told(adjusting)}.",
        "other-work": stale and f"The work has changed since `{part.id}` was given {told(stale)}.",
    }
    return [Hold(cause=cause, reason=reason) for cause, reason in reasons.items() if reason]


def _amount(part: Part, entry: Entry) -> str:
    if entry.kind == "withdrawal":
        return "a withdrawal"
    if entry.kind == "comment":
        return f"{'+' * (entry.adjustment > 0)}{number(entry.adjustment)}"
    points = points_of(part, entry)
    return "a mark that no longer fits its points or rubric," if points is None else number(points)


def _source(entry: Entry, sources: Mapping[str, str]) -> str:
    return f"in {sources[entry.id]}" if entry.id in sources else f"from {entry.marker}"
