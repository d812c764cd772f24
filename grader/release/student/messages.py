"""What a failing test tells the student."""

import os
import textwrap
import traceback
from pathlib import Path
from types import TracebackType

from grader.grading import feedback
from grader.grading.code_marker import Evidence
from grader.grading.explanation import Explanation
from grader.grading.judge import Outcome
from grader.report.terminal import explanation, inert
from grader.results import TaskResult
from grader.text import plural

WORTH_A_TRACEBACK = ("exception", "timeout")
MOST_FRAMES = 6
WIDTH = 100


def in_full(task: TaskResult, evidence: Evidence, shown: Outcome, replayed: bool) -> str:
    """The whole explanation of a failing check. After a replay, pytest itself shows what was printed."""
    if (root := evidence.explanation.counterexample) and shown is not root:
        alone = Explanation(shown)
        own: dict[str, object] = {
            "failure": feedback.failure_of(evidence.task_run, alone),
            "counterexample": feedback.counterexample_of(evidence.task_run.judge, alone),
            "advice": [],
        }
        task = task.model_copy(update=own)
    if replayed and (case := task.counterexample):
        task = task.model_copy(update={"counterexample": case.model_copy(update={"output": ""})})
    return _wrapped(explanation(task))


def in_brief(task: TaskResult, evidence: Evidence, check: str, told_by: str) -> str:
    """One cause often fails several checks, and is explained only once."""
    if task.failure and (task.status == "missing" or evidence.task_run.runs[0].load_stop):
        return inert(task.failure.fact)
    failing = evidence.failing(check)
    first = failing[0]
    if first.record is None:
        return f"Your code never finished a case, so this check could not be made. Start with `{told_by}`."
    if blocked := next((each for each in task.checks if each.id == check and each.blocked_by), None):
        return _wrapped(f"{blocked.verdict} Start with `{told_by}`.")
    fault = next((fault for fault in first.faults if fault.check == check), first.faults[0])
    return _wrapped(
        f'{fault.fact}\n\nThat is on the public case "{first.case.family}". This check fails on '
        f"{plural(len(failing), 'case')}. Start with `{told_by}`, which explains more."
    )


def own_frames(shown: Outcome, place: TracebackType | None, folder: Path) -> str:
    if not (place and shown.stop and shown.stop.reason in WORTH_A_TRACEBACK):
        return ""
    frames = "".join(traceback.format_tb(place, -MOST_FRAMES)).replace(f"{folder}{os.sep}", "")
    return inert(f"\n\nWhere your code stopped, the latest call last:\n{frames.rstrip()}")


def _wrapped(text: str) -> str:
    """Prose only: pictures and code are indented."""
    lines = [line if line.startswith(" ") else textwrap.fill(line, WIDTH) for line in text.split("\n")]
    return inert("\n".join(lines))
