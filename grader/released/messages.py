"""What a failing test tells the student."""

import os
import textwrap
import traceback
from pathlib import Path
from types import TracebackType

from grader.feedback.terminal import explanation, inert
from grader.grading import feedback
from grader.grading.investigation import Findings
from grader.grading.trials import Outcome
from grader.released.marking import Evidence
from grader.results import TaskResult
from grader.text import plural

WORTH_A_TRACEBACK = ("exception", "timeout")
MOST_FRAMES = 6
WIDTH = 100


def in_full(task: TaskResult, evidence: Evidence, shown: Outcome, replayed: bool) -> str:
    """After a replay, pytest itself shows what was printed."""
    if (root := evidence.findings.counterexample) and shown is not root:
        findings = Findings(shown)
        own: dict[str, object] = {
            "failure": feedback.failure_of(evidence.attempt, findings),
            "counterexample": feedback.counterexample_of(evidence.attempt.judge, findings),
            "advice": [],
        }
        task = task.model_copy(update=own)
    if replayed and (case := task.counterexample):
        task = task.model_copy(update={"counterexample": case.model_copy(update={"output": ""})})
    return _wrapped(explanation(task))


def in_brief(task: TaskResult, evidence: Evidence, check: str, told_by: str) -> str:
    """One cause often fails several checks, and is explained only once."""
    if task.failure and (task.status == "missing" or evidence.attempt.runs[0].load_stop):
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
