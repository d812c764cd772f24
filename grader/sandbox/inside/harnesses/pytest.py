"""Runs one of the instructor's tests under pytest, and records whether it passed."""

import io
import os
import re
import signal
import sys
import tempfile
import unittest
from collections.abc import Generator, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType, TracebackType
from typing import Any, NamedTuple

import pytest

from .. import tampering

MACHINERY = ("pytest", "_pytest", "pluggy", "pytest_timeout")
"""A submission that imports one of these is flagged, and one that changes them is held."""
UNUSED_PLUGINS = (
    *("cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "pastebin", "stepwise"),
    *("threadexception", "unraisableexception"),
)
OPTIONS = (
    *("--exitfirst", "--capture=no", "--tb=no", "--import-mode=importlib", "--quiet", "-ptimeout"),
    *(f"-pno:{name}" for name in UNUSED_PLUGINS),
)


class OutOfTime(BaseException):
    pass


class FirstFailure:
    """A plugin that keeps the first thing to go wrong."""

    def __init__(self, folder: str, stdout: Any, stderr: Any) -> None:
        self._folder, self._streams = folder, (stdout, stderr)
        self.passes = self.collected = 0
        self.error: BaseException | None = None
        self.complaint = ""
        self.saw_wildcard = False

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        """The student's prints are kept, and pytest's are not."""
        with redirect_stdout(self._streams[0]), redirect_stderr(self._streams[1]):
            return (yield)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.collected = len(session.items)

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.when == "collect" and call.excinfo and not self.error:
            self.error = call.excinfo.value.__cause__ or call.excinfo.value

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.passed and call.when == "call":
            self.passes += 1
            # Now, since a class that a function made is soon collected.
            self.saw_wildcard |= self.passes in (1, self.collected) and tampering.has_wildcard()
        if not (report.passed or self.error or self.complaint):
            self._explain(item.name.partition("[")[2][:-1], call.excinfo, report)
        return report

    def _explain(self, parameters: str, raised: pytest.ExceptionInfo[Any] | None, report: Any) -> None:
        if report.skipped or raised is None:
            self.complaint = "was skipped, which is not a pass" if report.skipped else "failed"
        elif not raised.errisinstance((AssertionError, pytest.fail.Exception)):
            self.error = raised.value
        else:
            own = [entry for entry in raised.traceback if str(entry.path).startswith(self._folder)]
            statement = f" at `{_line(str(own[-1].statement).strip().splitlines()[0])}`" if own else ""
            given = f" with `{_line(parameters)}`" if parameters else ""
            reason = _line(str(raised.value).replace(self._folder, "").partition("\n")[0])
            self.complaint = f"failed{given}{statement}" + (f": `{reason}`" if reason else "")

    @pytest.hookimpl(optionalhook=True)
    def pytest_timeout_set_timer(self, settings: Any) -> bool:
        """By CPU time, so that a busy machine costs no marks. Windows has only the process's allowance."""
        if sys.platform != "win32":
            signal.signal(signal.SIGVTALRM, _out_of_time)
            signal.setitimer(signal.ITIMER_VIRTUAL, settings.timeout)
        return True

    @pytest.hookimpl(optionalhook=True)
    def pytest_timeout_cancel_timer(self) -> bool:
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return True


class Payload(NamedTuple):
    file: str
    source: str
    conftest: str
    node: str
    timeout: float


def play(target: ModuleType, sent: Any, record: dict[str, Any]) -> None:
    file, source, conftest, node, timeout = Payload(*sent)
    was_patched = UNTOUCHED.has_changed()
    with _written({file: source, "conftest.py": conftest, "pytest.ini": "[pytest]"}) as folder:
        observer = FirstFailure(folder, sys.stdout, sys.stderr)
        # In a folder of their own, where no conftest.py or settings of the student's are looked for.
        places = ["-c", os.path.join(folder, "pytest.ini"), f"--basetemp={os.path.join(folder, 'tmp')}"]
        test = f"{os.path.join(folder, file)}::{node}"
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            code = pytest.main([*OPTIONS, *places, f"--timeout={timeout}", test], [observer])
    if was_patched or UNTOUCHED.has_changed():
        record["tampering"] = "patched"
    elif observer.saw_wildcard:
        record["tampering"] = "wildcard"
    if isinstance(observer.error, OutOfTime):
        record["stop"] = {"reason": "timeout"}
    elif observer.error:
        raise observer.error.with_traceback(_outside(observer.error.__traceback__, folder))
    record["passed"] = code == 0 and not observer.complaint and observer.passes == observer.collected > 0
    record["complaint"] = observer.complaint


@contextmanager
def _written(files: dict[str, str]) -> Iterator[str]:
    """Afterwards, the next test imports its own file of the same name."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as made:
        folder = os.path.realpath(made)
        for name, text in files.items():
            with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
                file.write(text)
        names = [name.removesuffix(".py") for name in files if name.endswith(".py")]
        namesakes = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        try:
            yield folder
        finally:
            for name in names:
                sys.modules.pop(name, None)
            sys.modules.update(namesakes)


def _outside(step: TracebackType | None, folder: str) -> TracebackType | None:
    """Without the tests' own frames, which would be taken for the student's."""
    steps = []
    while step:
        steps += [] if step.tb_frame.f_code.co_filename.startswith(folder) else [step]
        step = step.tb_next
    for each in reversed(steps):
        each.tb_next, step = step, each
    return step


def _out_of_time(*_: object) -> None:
    raise OutOfTime


def _line(text: str) -> str:
    """The same in every process."""
    return re.sub(r" at 0x[0-9a-fA-F.]+", "", text).replace("`", "'")[:200]


UNTOUCHED = tampering.Snapshot((*MACHINERY, unittest.case.__name__, __name__))
"""Taken when the harness is imported, which is before any student's code runs."""
