"""`grade` and `check` refuse to run code that could read the secret. Every file here is a decoy."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pydantic
import pytest

import grader
import searchlab
from grader.assignment.loading import load_assignment
from grader.errors import GraderError, InputError
from grader.grading import exposure
from grader.sandbox import probe
from tests.grader.sandbox.test_confinement import DATA, NOBODY, kernel_layers, open_to_all, python_for_anyone

pytestmark = pytest.mark.skipif(len(kernel_layers(())) < 2, reason="this kernel lacks Landlock or seccomp")

SECRET = "decoy-5ecret"
ASSIGNMENT = """
name = "small"
file = "search.py"
reference = "reference.py"
tasks = [{ id = "breadth_first", kind = "search", points = 1 }]
cases = [{ graph = "S-G 1" }]
"""
REFERENCE = """
def breadth_first(problem):
    problem.successors(problem.start)
    return [problem.start, "G"]
"""
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="the tests are not run as root")


class Machine:
    """A course in a folder that all users may enter. The student's code tries to show the secret."""

    def __init__(self, root):
        self.root = root
        root.chmod(0o755)
        files = {
            "home/secret": SECRET,
            "lab/assignment.toml": ASSIGNMENT,
            "lab/reference.py": REFERENCE,
            "class/s001/search.py": f"def breadth_first(_): raise OSError(open('{root}/home/secret').read())",
        }
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        (root / "home/secret").chmod(0o600)

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def run(self, command, landlock, user="ordinary"):
        homes = [Path(package.__file__).parents[1] for package in (grader, searchlab, pydantic)]
        python, switch = sys.executable, {}
        if user == "ordinary" and os.geteuid() == 0:
            if not all(map(open_to_all, homes)):
                pytest.skip("an ordinary user cannot read this checkout")
            python, switch = python_for_anyone(), {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            for path in (self.root, *self.root.rglob("*")):
                os.chown(path, NOBODY, NOBODY)
        start = ["-m", "grader"] if landlock else [DATA / "without_landlock.py"]
        return subprocess.run(
            [python, *start, *command.split()],
            env={"TRACEMARK_HOME": str(self.root / "home"), "PYTHONPATH": ":".join(map(str, homes))},
            cwd=self.root,
            capture_output=True,
            text=True,
            umask=0o022,
            **switch,
        )


@pytest.fixture
def machine():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield Machine(Path(folder))


@pytest.mark.parametrize("command", ["grade lab class --out out", "check lab class/s001"])
def test_an_ordinary_user_without_landlock_is_refused_and_nothing_changes(machine, command):
    before = machine.files()
    done = machine.run(command, landlock=False)
    assert (done.returncode, done.stdout, machine.files()) == (2, "", before)
    assert all(words in done.stderr for words in ("could read the secret", "container", "--unconfined"))


@pytest.mark.slow
@pytest.mark.parametrize(("landlock", "option"), [(True, ""), (False, "--unconfined")])
def test_the_secret_reaches_a_report_only_where_the_probe_would_refuse(machine, landlock, option):
    done = machine.run(f"grade lab class --out out --jobs 1 {option}", landlock)
    assert done.returncode == 0, done.stderr
    report = (machine.root / "out/students/s001/report.html").read_text()
    assert (SECRET in report, "PermissionError" in report) == (not landlock, landlock)
    assert not any("decoy" in path.name for path in machine.files())


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["check lab lab/reference.py --public", "audit lab --jobs 1", "demo --assignment lab --out out --jobs 1"],
)
def test_what_runs_no_students_code_with_the_secret_needs_no_landlock(machine, command):
    done = machine.run(command, landlock=False)
    assert done.returncode in (0, 1), done.stderr


@as_root
@pytest.mark.slow
def test_root_without_landlock_is_told_what_to_close(machine):
    command = "grade lab class --out out --jobs 1"
    said = machine.run(command, False, "root").stderr
    assert "could read other students' work in class and the results in out." in said
    assert "chmod 700" in said
    machine.root.chmod(0o700)
    assert "TRACEMARK_SECRET" in machine.run(f"{command} --secret {SECRET}", False, "root").stderr
    assert machine.run(command, False, "root").returncode == 0


def test_a_students_link_to_a_public_file_stops_nobody(machine):
    (machine.root / "class/s001/os.py").symlink_to(os.__file__)
    lab = load_assignment(str(machine.root / "lab"))
    exposure.require_confinement(lab, machine.root / "class", machine.root / "out")
    with pytest.raises(InputError, match="Move those out of the folders of Python"):
        exposure.require_confinement(lab, Path(os.__file__))


def test_a_probe_that_cannot_open_its_own_file_proves_nothing(runner, monkeypatch, tmp_path):
    run = runner.run
    monkeypatch.setattr(runner, "run", lambda files, job: run({}, job))
    with pytest.raises(GraderError, match="did not run"):
        probe.readable(runner, [tmp_path])
