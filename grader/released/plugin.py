"""The pytest plugin of a student's repository: a test for each task and check.

The marks come from the grader itself, so the tests and grading cannot disagree. The cases are then replayed
in this process, for `print` and the debugger.
"""

import os
import textwrap
import traceback
from collections.abc import Callable, Generator
from pathlib import Path
from types import TracebackType

import pytest

from grader.assignment.key import Case
from grader.errors import TracemarkError
from grader.feedback.github import announce
from grader.feedback.terminal import explanation, inert, mark
from grader.grading.trials import Outcome
from grader.released.marking import REPORT, Evidence, Marked, mark_working_copy
from grader.released.replay import Replay
from grader.released.stored import stored_plan
from grader.results import TaskResult
from grader.storage import write_atomically
from grader.text import plural

WORTH_A_TRACEBACK = ("exception", "timeout")
MOST_FRAMES = 6
WIDTH = 100


class CheckFailed(Exception):
    """Its message is for the student, and `place` is in their code."""

    def __init__(self, message: str, place: TracebackType | None = None) -> None:
        super().__init__(message)
        self.place = place


class PublicCases:
    def __init__(self, repository: Path, bundle: Path) -> None:
        self.folder = repository
        try:
            self.plan = stored_plan(bundle)
        except TracemarkError as error:
            raise pytest.UsageError(str(error)) from None
        self.marked: Marked | None = None
        self.replayed: set[Case] = set()
        self.told: dict[str, str] = {}
        """For each failing task, the test that explained it."""

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        places = {task.id: place for place, task in enumerate(self.plan.assignment.tasks)}
        items.sort(key=lambda item: places.get(_task_of(item), len(places)))

    @pytest.fixture
    def check(self, request: pytest.FixtureRequest) -> Callable[[str], None]:
        """Fails the test unless the named check holds on every public case of this file's task."""
        tasks = map(_task_of, request.session.items)
        try:
            marked = self.marked = self.marked or mark_working_copy(self.plan, self.folder, {*tasks})
        except TracemarkError as error:
            pytest.exit(inert(f"The tests could not run, and your code is not the cause. {error}"), 3)
        return lambda name: self._check(request.node, marked, name)

    def _check(self, item: pytest.Item, marked: Marked, name: str) -> None:
        task = marked.task(_task_of(item))
        if task.status == "error":
            raise CheckFailed(inert("\n".join([explanation(task), *marked.result.flags])))
        evidence = marked.evidence[task.id]
        replay = Replay(self.folder, marked.files, self.plan.assignment.limits.import_seconds)
        judge, terse = evidence.attempt.judge, item.config.getoption("capture") != "no"
        if next(check.passed for check in task.checks if check.id == name):
            answered = [each.case for each in evidence.attempt.outcomes if not each.stop]
            cases = [case for case in answered if name in case.checks and case not in self.replayed]
            self.replayed.update(cases)
            if cases:
                replay.run(judge.batch(cases), terse=terse)
            return
        if task.id in self.told:
            raise CheckFailed(_reminder(task, evidence, name, self.told[task.id]))
        self.told[task.id] = item.name
        shown, place = evidence.findings.counterexample or evidence.failing(name)[0], None
        if replay.is_safe(shown.stop):
            batch = judge.batch([shown.case] * (1 + evidence.findings.second_call))
            place = replay.run(batch, follow=item.config.getoption("usepdb", False), terse=terse)
            task = _without_output(task)
        raise CheckFailed(_wrapped(explanation(task)) + self._frames(shown, place), place)

    def _frames(self, shown: Outcome, place: TracebackType | None) -> str:
        if not (place and shown.stop and shown.stop.reason in WORTH_A_TRACEBACK):
            return ""
        frames = "".join(traceback.format_tb(place, -MOST_FRAMES)).replace(f"{self.folder}{os.sep}", "")
        return inert(f"\n\nWhere your code stopped, the latest call last:\n{frames.rstrip()}")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if call.excinfo and isinstance(failed := call.excinfo.value, CheckFailed):
            report.longrepr = str(failed)
            if failed.place:  # so that `--pdb` opens in the student's code
                call.excinfo = pytest.ExceptionInfo.from_exception(failed.with_traceback(failed.place))
        report.sections = [(title, inert(text)) for title, text in report.sections]
        return report

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self.marked is None:
            return
        from grader.report.student import student_page

        result = self.marked.result
        terminalreporter.section("marks on the public cases")
        width = max(len(task.id) for task in result.tasks)
        lines = []
        for task in result.tasks:
            lines.append(f"{task.status.upper():8} {task.id:{width}}  {mark(task.score, task.max_score)}")
            lines += [f"    Note: {note}" for note in task.notes]
        lines += [f"Total: {mark(result.score, result.max_score)}", *result.notes]
        try:
            write_atomically(self.folder / REPORT, student_page(result))
            lines.append(f"The report, with pictures: {(self.folder / REPORT).as_uri()}")
        except OSError as error:
            lines.append(f"{REPORT} could not be written: {error.strerror}.")
        terminalreporter.line(inert("\n".join(lines)))
        announce(result, self.folder)


def _task_of(item: pytest.Item) -> str:
    marker = item.get_closest_marker("task")
    return str(marker.args[0]) if marker else ""


def _reminder(task: TaskResult, evidence: Evidence, check: str, told_by: str) -> str:
    """One cause often fails several checks, and is explained only once."""
    if task.failure and (task.status == "missing" or evidence.attempt.runs[0].load_stop):
        return inert(task.failure.fact)
    failing = evidence.failing(check)
    first = failing[0]
    if first.record is None and not evidence.attempt.judge.kind.resumes:
        return f"Your code never finished a case, so this check could not be made. Start with `{told_by}`."
    fault = next((fault for fault in first.faults if fault.check == check), first.faults[0])
    return _wrapped(
        inert(
            f'{fault.fact}\n\nThat is on the public case "{first.case.family}". This check fails on '
            f"{plural(len(failing), 'case')}. Start with `{told_by}`, which explains more."
        )
    )


def _without_output(task: TaskResult) -> TaskResult:
    """pytest shows what the replay printed."""
    case = task.counterexample
    return task.model_copy(update={"counterexample": case and case.model_copy(update={"output": ""})})


def _wrapped(text: str) -> str:
    """Prose only: pictures and code are indented."""
    lines = [line if line.startswith(" ") else textwrap.fill(line, WIDTH) for line in text.split("\n")]
    return inert("\n".join(lines))
