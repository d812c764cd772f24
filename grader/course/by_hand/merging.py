"""Puts the markers' rows into a result. Where they leave doubt, the instructor is told."""

from collections.abc import Iterable, Sequence

from grader.course.by_hand.marks import MarkRow
from grader.results import ByHand, Remark, Result, Status, TaskResult, status_of, total_of
from grader.submission import Submission
from grader.text import decode, listing, number

LINES_BEFORE = 2
LONGEST_LINE = 200


def work_of(submission: Submission) -> str:
    """A short digest of the work. It begins with a letter, so that a spreadsheet keeps it as text."""
    return f"w{submission.digest()[:12]}"


def remarks_in(result: Result) -> tuple[tuple[str, Remark], ...]:
    """Each with its task's id."""
    return tuple(
        (task.id, remark) for task in result.tasks if task.by_hand for remark in task.by_hand.remarks
    )


def with_marks(
    result: Result, submission: Submission, rows: Sequence[MarkRow], earlier: Iterable[tuple[str, Remark]]
) -> Result:
    """The result with these rows in place of any that it had.

    A row that names no work is tied to the work that it was first applied to, which `earlier` remembers.
    """
    if not rows and not any(task.by_hand for task in result.tasks):
        return result
    read = {_identity(task, remark): remark.work for task, remark in earlier}
    tied = []
    for row in rows:
        work = row.remark.work or read.get(_identity(row.task, row.remark)) or work_of(submission)
        tied.append(row._replace(remark=row.remark.model_copy(update={"work": work})))
    tasks = [
        _marked(_automatic(task), submission, [row for row in tied if row.task == task.id])
        for task in result.tasks
    ]
    outdated = set(_flags(result.tasks))
    flags = [*(flag for flag in result.flags if flag not in outdated), *_flags(tasks)]
    return result.model_copy(update={"tasks": tasks, "raw_score": total_of(tasks), "flags": flags})


def _identity(task: str, remark: Remark) -> tuple[object, ...]:
    """What stays the same about a row from one run to the next."""
    said = remark.rubric or (remark.mark, remark.adjustment, remark.text)
    return task, said, remark.file, remark.line


def _flags(tasks: Iterable[TaskResult]) -> list[str]:
    return [flag for task in tasks if task.by_hand for flag in task.by_hand.flags]


def _automatic(task: TaskResult) -> TaskResult:
    if task.by_hand is None:
        return task
    before = {"score": task.by_hand.automatic_score, "status": task.by_hand.automatic_status, "by_hand": None}
    return task.model_copy(update=before)


def _marked(task: TaskResult, submission: Submission, rows: list[MarkRow]) -> TaskResult:
    if not rows:
        return task
    flags, score, shown = [], task.score, [row for row in rows if not _is_marking(row)]
    marks = _marks(task, rows)
    if len(set(marks.values())) > 1:
        told = listing(f"{number(mark)} in {source}" for (source, _, _), mark in marks.items())
        flags.append(f"Markers disagree on `{task.id}`, so it has no mark: {told}. Keep the rows of one.")
        score = None
    elif marks:
        (source, marker, _), score = next(iter(marks.items()))
        shown = [
            row for row in rows if not _is_marking(row) or (row.source, row.remark.marker) == (source, marker)
        ]
    remarks = _distinct(shown)
    adjusting = [each for each in remarks if each.adjustment and not each.rubric]
    if len(markers := dict.fromkeys(each.marker for each in adjusting)) > 1:
        flags.append(f"{listing(markers)} each adjust `{task.id}`, and all were applied. Is that meant?")
    if score is not None:
        adjusted = round(score + sum(each.adjustment for each in adjusting), 6)
        score = min(max(adjusted, 0), task.max_score)
        if score != adjusted:
            flags.append(
                f"The adjustments to `{task.id}` give {number(adjusted)}, so it stops at {number(score)}."
            )
    if stale := dict.fromkeys(row.source for row in rows if row.remark.work != work_of(submission)):
        flags.append(
            f"The work has changed since `{task.id}` was marked in {listing(stale)}. "
            "Those rows still count; mark it again, or delete them."
        )
    by_hand = ByHand(
        remarks=[_with_excerpt(each, submission) for each in remarks],
        automatic_score=task.score,
        automatic_status=task.status,
        flags=flags,
    )
    if task.status == "error":  # the next run tries again, and nothing may hide that
        return task.model_copy(update={"by_hand": by_hand})
    status: Status = task.status
    if score is None:
        status = "pending"
    elif score != task.score:
        status = status_of(score, task.max_score)
    return task.model_copy(update={"score": score, "status": status, "by_hand": by_hand})


def _is_marking(row: MarkRow) -> bool:
    return row.remark.mark is not None or bool(row.remark.rubric)


def _marks(task: TaskResult, rows: list[MarkRow]) -> dict[tuple[str, str, float], float]:
    """What each marker's rows in each file come to: their number, or else full marks, less the rubric."""
    marks = {}
    for source, marker in dict.fromkeys((row.source, row.remark.marker) for row in rows if _is_marking(row)):
        own = [row.remark for row in rows if (row.source, row.remark.marker) == (source, marker)]
        deducted = sum({each.rubric: each.adjustment for each in own if each.rubric}.values())
        for base in [each.mark for each in own if each.mark is not None] or [task.max_score]:
            marks[source, marker, base] = max(0, round(base + deducted, 6))
    return marks


def _distinct(rows: list[MarkRow]) -> list[Remark]:
    """A row that stands in two files, or that two markers both gave, counts once."""
    remarks: dict[tuple[object, ...], Remark] = {}
    for row in rows:
        remarks.setdefault(_identity(row.task, row.remark), row.remark)
    return list(remarks.values())


def _with_excerpt(remark: Remark, submission: Submission) -> Remark:
    """The remark with the lines that it is about, unless the work has changed since the marker read it."""
    if remark.line is None or remark.file not in submission.files or remark.work != work_of(submission):
        return remark
    lines = list(enumerate(decode(submission.files[remark.file]).split("\n"), 1))
    if remark.line > len(lines):
        return remark
    shown = lines[max(0, remark.line - 1 - LINES_BEFORE) : remark.line]
    return remark.model_copy(update={"excerpt": [(at, line[:LONGEST_LINE]) for at, line in shown]})
