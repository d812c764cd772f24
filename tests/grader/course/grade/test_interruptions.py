"""Real ways for a run to end early, or to meet another."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from grader.storage import PARTIAL_SUFFIX

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")

STUCK = "open('stuck', 'w').close()\nwhile True:\n    pass\n"
"""The assignment gives an import minutes of CPU time, so this holds a run for as long as a test needs."""


def until(condition):
    while not condition():  # pytest-timeout ends a wait that would never end
        time.sleep(0.02)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def scratch(course):
    (course.root / "tmp").mkdir()
    return course.root / "tmp"


@pytest.fixture
def stuck_run(course, scratch):
    """Starts the command, and returns when it has written two students and is running the code of s99."""

    def is_stuck():
        return course.finished() == 2 and any("stuck" in files for _, _, files in os.walk(scratch))

    def start(jobs):
        course.fill(2)
        course.hand_in("s99", prelude=STUCK)
        run = psutil.Popen(
            [sys.executable, "-m", "grader", *course.arguments("--jobs", jobs)],
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"TMPDIR": str(scratch)},
            start_new_session=True,
            # A shell starts a background job, and so perhaps these tests, with Ctrl-C ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        stack.enter_context(run)
        stack.callback(lambda: is_running(run) and run.kill())
        until(lambda: is_stuck() or not is_running(run))
        assert is_running(run), run.stderr.read()
        return run

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", ["kill -9", "Ctrl-C"])
def test_a_run_that_is_cut_short_leaves_no_process_and_the_next_carries_on(
    course, stuck_run, scratch, marked, ending, jobs
):
    run = stuck_run(jobs)
    family = run.children(recursive=True)
    run.kill() if ending == "kill -9" else os.killpg(run.pid, signal.SIGINT)
    _, errors = run.communicate()
    until(lambda: not any(map(is_running, family)))
    assert list(scratch.iterdir()) == []
    assert "Traceback" not in errors
    if ending == "Ctrl-C":
        assert run.returncode == 130 and "carry on" in errors
    (course.out / f"handed-in/s00/.judged.json.1{PARTIAL_SUFFIX}").write_text("half")
    assert "cut short" in course.run("export", course.out, "--out", course.root / "marks.csv").err
    course.hand_in("s99")
    assert course.grade().code == 0
    assert marked == ["s99"]
    assert course.outputs() == course.unbroken()


def test_a_second_run_on_one_folder_is_turned_away(course, stuck_run, marked):
    first = stuck_run(jobs=1)
    second = course.grade()
    assert second.code == 2 and "another run" in second.err
    assert marked == [] and is_running(first)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "name",
    [
        "class.json",
        "handed-in/s01/judged.json",
        "students/s01/result.json",
        "students/s01/report.html",
        "index.html",
        "gradebook.csv",
        ".tracemark-class/ledger",
    ],
)
@pytest.mark.slow
def test_a_full_disk_is_an_error_that_keeps_the_old_file_and_the_next_run_carries_on(course, name):
    course.fill(2)
    course.grade()
    file = course.out / name
    old = file.read_bytes()
    course.hand_in("s00", 4)
    course.hand_in("s01", 10)
    partial = file.with_name(f".{file.name}.{os.getpid()}{PARTIAL_SUFFIX}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("grader.course.folder.Folder.remove_partial_files", lambda *_, **__: None)
        partial.symlink_to("/dev/full")
        ended = course.grade()
    assert ended.code == 2 and "No space left" in ended.err and name in ended.err
    assert file.read_bytes() == old
    assert "  s00: 10 -> 4\n  s01: 6 -> 10\n" in course.grade().out
    assert course.outputs() == course.unbroken()
