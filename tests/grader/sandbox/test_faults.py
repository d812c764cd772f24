"""A failure of ours is never a student's, and nothing outlives the grader."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader.errors import GraderError
from grader.sandbox import launchers, supervision
from grader.sandbox.activity import Activity, activity
from grader.sandbox.jobs import Batch, Job

WHERE = "import os\ndef f(): return os.getppid(), os.getcwd()"
SLEEPER = "import time\ndef f(): time.sleep(60)"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


def eventually(condition):
    for _ in range(2000):
        if result := condition():
            return result
        time.sleep(0.01)
    pytest.fail("it never happened")


def gone(pid):
    try:
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


@pytest.fixture(params=["fork", "no fork"])
def either_way(request, monkeypatch):
    monkeypatch.setenv("TRACEMARK_NO_FORK", str(int(request.param == "no fork")))


def test_a_job_gives_the_same_runs_without_fork(runner, new_runner, monkeypatch):
    source = """
        import numpy, os, random
        def f(): print("hello"); return random.random(), list({"a", "b", "c"})
        def g(): os._exit(1)
        def h():
            while True: pass
    """
    forked = runner.functions(source, "f g h f", capture=True, seconds=0.05)
    monkeypatch.delattr(os, "fork", raising=False)
    spawner = new_runner()
    assert spawner.functions(source, "f g h f", capture=True, seconds=0.05) == forked
    assert spawner.layers == runner.layers


def test_a_missing_harness_is_a_grader_fault(either_way, new_runner):
    with pytest.raises(GraderError, match="no_such_harness"):
        new_runner().run({"a.py": b""}, Job((Batch("a.py", "f", "no_such_harness", ()),)))


def test_a_server_that_cannot_start_is_a_grader_fault(either_way, new_runner, monkeypatch):
    monkeypatch.setattr(launchers, "BOOT", "no-such-script.py")
    with pytest.raises(GraderError, match="no-such-script"):
        new_runner().once(WHERE)


@linux_only
@pytest.mark.parametrize(
    "sabotage", ["import os; os.fork = lambda: os.read(-1, 1)", "import resource; resource.setrlimit = None"]
)
def test_a_failed_fork_or_guard_is_a_grader_fault(new_runner, monkeypatch, tmp_path, sabotage):
    boot = tmp_path / "boot.py"
    boot.write_text(f"{sabotage}\nimport runpy\nrunpy.run_path({launchers.BOOT!r}, run_name='__main__')")
    monkeypatch.setattr(launchers, "BOOT", str(boot))
    with pytest.raises(GraderError, match=r"could not be (started|set up)"):
        new_runner().once(WHERE)


def test_a_write_that_fails_on_a_full_disk_is_a_grader_fault(runner, monkeypatch):
    source = "def f(): raise OSError(28, 'No space left on device')"
    assert runner.stop(source)["error"] == "OSError"
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(GraderError, match="full"):
        runner.once(source)


@linux_only
def test_a_server_that_died_is_replaced(runner):
    server, folder = runner.value(WHERE)
    os.kill(server, signal.SIGKILL)
    eventually(lambda: gone(server))
    assert runner.value(WHERE)[0] != server
    assert not os.path.exists(folder)


@linux_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_a_signal_from_outside_is_a_grader_fault(runner, monkeypatch, name):
    monkeypatch.setattr(supervision, "activity", lambda pid: os.kill(pid, getattr(signal, name)))
    with pytest.raises(GraderError, match=name):
        runner.once(SLEEPER)


@linux_only
def test_ctrl_c_ends_the_student_and_records_nothing(runner, monkeypatch):
    students = []

    def interrupt(pid):
        students.append(pid)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(supervision, "activity", interrupt)
        runner.once(SLEEPER)
    assert gone(students[0])
    assert runner.value("def f(): return 1") == 1


@linux_only
def test_no_process_outlives_a_grader_that_is_killed(either_way):
    script = f"""
import os, time
from grader.sandbox import jobs, launchers, runner, supervision
launchers.BOOT = {launchers.BOOT!r}
def tell(pid):
    if supervision.os.path.exists(f"/proc/{{pid}}/cwd/begun"):
        parent = open(f"/proc/{{pid}}/stat").read().rpartition(")")[2].split()[1]
        print(pid, parent, os.readlink(f"/proc/{{pid}}/cwd"), flush=True)
        time.sleep(60)
supervision.activity = tell
source = b"import time; open('begun', 'w'); time.sleep(60)"
job = jobs.Job((jobs.Batch("a.py", "", "echo", ()),))
runner.Runner(jobs.Environment(import_seconds=100)).run({{"a.py": source}}, job)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as grader:
        student, parent, folder = grader.stdout.readline().split(maxsplit=2)
        grader.kill()
    eventually(lambda: gone(student) and gone(parent))
    base = Path(folder.strip()).parent
    assert not base.exists() or int(parent) == grader.pid  # with no server, nothing is left to tidy up
    shutil.rmtree(base, ignore_errors=True)


@linux_only
def test_closing_leaves_no_server_and_no_folder(new_runner):
    with new_runner() as runner:
        server, folder = runner.value(WHERE)
    assert (gone(server), Path(folder).parent.exists()) == (True, False)


def test_a_process_that_waits_for_a_busy_machine_is_never_blamed(tmp_path):
    (tmp_path / "channel").touch()
    with (tmp_path / "channel").open() as channel:
        supervisor = supervision.Supervisor(
            supervision.Backstops(1, 1, 1, 9, 9), str(tmp_path), channel.fileno()
        )
        with pytest.raises(GraderError, match="overloaded"):
            while supervisor.look(Activity(0.5, asleep=False)) is None:
                pass


def test_a_running_process_shows_its_cpu_time():
    assert activity(os.getpid()).cpu_seconds == pytest.approx(time.process_time(), abs=0.5)
