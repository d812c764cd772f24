"""Real worker processes, and real ways for a run to end early."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from grader.storage import PARTIAL_SUFFIX

ASLEEP = "import time\ntime.sleep(1000)\n"
SLOW = "import time\ntime.sleep(0.05)\n"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def workers(run):
    found = []
    for child in run.children():
        with suppress(psutil.Error):
            found += [child] * ("spawn_main" in " ".join(child.cmdline()))
    return found


def unbroken(course):
    """What one job writes into a new folder."""
    out, course.out = course.out, course.root / "unbroken"
    course.grade()
    contents, course.out = course.contents(), out
    return contents


def test_two_jobs_write_the_same_bytes_as_one_though_workers_are_killed(course, until):
    marks = course.fill(10, SLOW)
    run = course.start("--jobs", 2)
    until(lambda: workers(run))[0].kill()  # while it is starting
    until(lambda: course.finished() >= 2)
    workers(run)[0].kill()
    _, errors = run.communicate()
    assert (run.returncode, course.marks()) == (0, marks), errors
    assert course.contents() == unbroken(course)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", ["kill -9", "Ctrl-C"])
def test_a_run_that_is_cut_short_leaves_no_process_and_the_next_carries_on(
    course, marked, until, ending, jobs
):
    course.fill(3)
    course.hand_in("s99", prelude=ASLEEP)
    scratch = course.root / "tmp"
    scratch.mkdir()
    run = course.start("--jobs", jobs, start_new_session=True, env=os.environ | {"TMPDIR": str(scratch)})
    until(lambda: course.finished() >= 1 and any(map(is_asleep, scratch.glob("*/search.py"))))
    family = run.children(recursive=True)
    run.kill() if ending == "kill -9" else os.killpg(run.pid, signal.SIGINT)
    _, errors = run.communicate()
    until(lambda: not any(map(is_running, family)))
    assert run.returncode not in (0, 1) and "Traceback" not in errors
    assert list(scratch.iterdir()) == []
    done = {path.parent.name for path in course.out.glob("students/*/result.json")}
    course.file("s00", f".report.html.1{PARTIAL_SUFFIX}").parent.mkdir(exist_ok=True)
    course.file("s00", f".report.html.1{PARTIAL_SUFFIX}").write_text("half")
    course.hand_in("s99")
    assert course.grade().code == 0
    assert set(marked) == {"s00", "s01", "s02", "s99"} - done
    assert course.contents() == unbroken(course)


def is_asleep(source):
    with suppress(OSError):
        return source.read_text().startswith(ASLEEP)
    return False


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_an_error_that_keeps_the_old_files_and_the_next_run_carries_on(course):
    course.fill(2)
    course.grade()
    old = course.file("s01", "report.html").read_bytes()
    course.hand_in("s01", 10)
    course.file("s01", f".report.html.{os.getpid()}{PARTIAL_SUFFIX}").symlink_to("/dev/full")
    ended = course.grade()
    assert ended.code == 2 and "No space left" in ended.err and "report.html" in ended.err
    assert course.file("s01", "report.html").read_bytes() == old
    assert "s01: 6 -> 10" in course.grade().out
    assert course.contents() == unbroken(course)
