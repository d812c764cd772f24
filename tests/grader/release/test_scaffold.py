import csv
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec

import pytest

from grader.errors import InputError
from grader.release.scaffold import scaffold


@pytest.mark.slow
def test_the_whole_loop_from_new_to_grades(tmp_path, tracemark):
    def instructor(*arguments):
        ran = tracemark(*arguments, cwd=tmp_path)
        assert ran.returncode == 0, ran.stdout + ran.stderr

    def student(*command):
        return subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8")

    instructor("new", "lab")
    instructor("audit", "lab", "--jobs", "1")
    instructor("release", "lab", "--out", "released")
    shutil.copytree(tmp_path / "released", tmp_path / "class/untouched")
    work = shutil.copytree(tmp_path / "released", tmp_path / "class/solved")

    venv.create(work / ".venv", symlinks=True)
    python = work / ".venv/bin/python"
    installer = (
        ["uv", "pip", "install", "--python", python]
        if find_spec("uv")
        else ["pip", "--python", python, "install"]
    )
    installed = student(sys.executable, "-m", *installer, "-r", "requirements.txt")
    assert installed.returncode == 0, installed.stderr
    assert not list(work.glob(".venv/lib/*/site-packages/pandas"))

    unsolved = student(work / ".venv/bin/pytest")
    assert unsolved.returncode == 1
    assert "`count_turns` is not written yet" in unsolved.stdout
    shutil.copy(tmp_path / "lab/reference/solution.py", work)
    solved = student(work / ".venv/bin/pytest")
    assert solved.returncode == 0, solved.stdout + solved.stderr
    assert "7 passed" in solved.stdout

    (work / "searchlab/protocols.py").write_text("raise SystemExit")
    (tmp_path / "class/untouched/tests/conftest.py").write_text("def pytest_runtest_call(): return True")
    instructor("grade", "lab", "class", "--out", "grades", "--jobs", "1")
    with open(tmp_path / "grades/gradebook.csv", encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"solved": 100, "untouched": 0}


def test_new_writes_over_nothing(tmp_path):
    (tmp_path / "handout.md").write_text("mine")
    with pytest.raises(InputError, match=r"handout\.md: exists already"):
        scaffold(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["handout.md"]


def test_a_name_that_the_settings_would_refuse_is_refused_at_once(tmp_path):
    with pytest.raises(InputError, match="cannot name an assignment"):
        scaffold(tmp_path / "lab 1")


def test_a_shipped_name_is_given_back_as_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "tracemark audit ./search\n" in scaffold(tmp_path.joinpath("search").relative_to(tmp_path))
