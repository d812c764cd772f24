"""Each guard, as root and as an ordinary user, with the grader copied to a folder on `sys.path`."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pydantic
import pytest

import grader
import searchlab

if sys.platform != "linux":
    pytest.skip("only Linux confines files and system calls", allow_module_level=True)

from grader.sandbox.inside.guards.linux import kernel_layers
from grader.sandbox.inside.guards.unprivileged_user import open_to_all

DATA = Path(__file__).parent / "data"
ATTEMPTS = re.findall(r"^def ([a-z]\w+)", (DATA / "attempts.py").read_text(), re.MULTILINE)
REFUSALS = ("[Errno 1]", "[Errno 13]", "[Errno 18]", "[Errno 38]")
NOBODY = 65534

pytestmark = pytest.mark.skipif(len(kernel_layers(())) < 2, reason="this kernel lacks Landlock or seccomp")


def python_for_anyone():
    version = "python{}.{}".format(*sys.version_info)
    for python in (sys.executable, f"/usr/bin/{version}"):
        if os.path.exists(python) and open_to_all(python) and open_to_all(pydantic.__file__):
            return python
    pytest.skip("an ordinary user cannot run this Python or read its packages")


@pytest.fixture(scope="module")
def attempted(echo_harness):
    """What the attempts come to, for a user on a machine without some layers."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        for package in (grader, searchlab):
            ignore = shutil.ignore_patterns("shipped")
            shutil.copytree(package.__path__[0], Path(folder, package.__name__), ignore=ignore)
        shutil.copytree(DATA, folder, dirs_exist_ok=True)
        Path(folder, "grader/sandbox/inside/harnesses/echo.py").write_text(echo_harness)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)

        @cache
        def attempt(user, without=(), names=tuple(ATTEMPTS)):
            if user == "root" and os.geteuid():
                pytest.skip("the tests are not run as root")
            switch = user != "root" and not os.geteuid()
            plan = json.dumps([without, [*names, "_change_mode", "_environment", "_ordinary"]])
            done = subprocess.run(
                [python_for_anyone() if switch else sys.executable, f"{folder}/small_grader.py", plan],
                env={"TRACEMARK_SECRET": "the secret", "PYTHONPATH": str(Path(pydantic.__file__).parents[1])},
                cwd=folder,
                capture_output=True,
                text=True,
                **({"user": NOBODY, "group": NOBODY, "extra_groups": []} if switch else {}),
            )
            assert done.returncode == 0, done.stderr
            return json.loads(done.stdout)

        yield attempt


def refused(record):
    stop = record.get("stop", {})
    return stop.get("error") == "PermissionError" or stop.get("message", "").startswith(REFUSALS)


def allowed(outcome):
    return {name for name, record in outcome["records"].items() if name[0] != "_" and not refused(record)}


@pytest.mark.parametrize("user", ["root", "ordinary"])
def test_every_attempt_is_refused(attempted, user):
    outcome = attempted(user)
    assert (outcome["layers"], outcome["missing"]) == (["rlimits", "landlock", "seccomp"], [])
    assert allowed(outcome) == set()


@pytest.mark.parametrize("machine", [("root",), ("ordinary",), ("root", ("landlock",))])
def test_nothing_leaks_and_ordinary_code_still_works(attempted, machine):
    outcome = attempted(*machine)
    assert (outcome["untouched"], outcome["heard"]) == (True, False)
    assert "the secret" not in json.dumps(outcome["records"])
    assert outcome["records"]["_ordinary"].get("value") == [True, 6, "woke", "ba7816bf", "e9", "Problem"]


def test_root_without_landlock_becomes_a_user_who_can_read_only_what_everyone_can(attempted):
    outcome = attempted("root", ("landlock",))
    assert outcome["layers"] == ["rlimits", "seccomp", "unprivileged-user"]
    assert "no Landlock" in outcome["missing"][0]
    assert allowed(outcome) <= {"read_an_installed_package"}


def test_the_attempts_succeed_where_the_layers_are_missing_and_the_runner_says_so(attempted):
    names = ("read_secret", "write_outside", "connect", "send_a_datagram", "fork", "signal_the_grader")
    outcome = attempted("ordinary", ("landlock", "seccomp"), names)
    assert allowed(outcome) == set(names)
    assert (outcome["layers"], len(outcome["missing"])) == (["rlimits"], 2)
    assert (outcome["untouched"], outcome["heard"]) == (False, True)


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT", "SIGSTOP", "SIGSEGV"])
def test_a_signal_to_oneself_is_not_mistaken_for_one_from_outside(runner, name):
    run = runner.once(f"import os, signal\ndef f(): os.kill(os.getpid(), signal.{name})")
    assert run.fatal_stop.reason == "died"


def test_nothing_that_one_process_writes_reaches_the_next(runner):
    source = "import os\ndef f():\n  found = os.listdir()\n  os.mkdir('kept', 0)\n  return found"
    assert runner.value(source) == runner.value(source) == ["work.py"]


def test_the_channel_is_the_only_descriptor_left_open(runner):
    source = """
        import contextlib, os
        def f():
            found = []
            for descriptor in range(3, 64):
                with contextlib.suppress(OSError): found.append(os.fstat(descriptor).st_nlink)
            return found
    """
    assert runner.value(source) == [0]


@pytest.mark.parametrize(
    "statement",
    [
        "for n in range(2100): open(str(n), 'w').close()",
        "for n in range(3): open(str(n), 'w').truncate(30 * 2**20)",
        "for n in range(3): kept.append(tempfile.TemporaryFile()); kept[n].truncate(30 * 2**20)",
    ],
)
def test_filling_the_scratch_folder_ends_the_process(runner, statement):
    run = runner.once(
        f"import tempfile, time\nkept = []\ndef f():\n  {statement}\n  time.sleep(9)", seconds=5
    )
    assert "too many files" in run.fatal_stop.message


def test_one_file_cannot_grow_past_the_limit(runner):
    assert "too large" in runner.stop("def f(): open('big', 'w').truncate(2**30)")["message"]
