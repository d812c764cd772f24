"""Slips on the command line are named before anything is graded or written."""

import json
import os

import pytest

from grader.cli.main import main
from tests.grader.course.intake.packing import CODE, written, zipped

FILES = {
    "search.py": CODE,
    "answers.txt": b"root: 3",
    "class/s001/answers.txt": b"root: 3",
    "class/s002/answers.txt": b"root: 4",
    "canvas.zip": zipped({"a_1_70_search.py": CODE, "b_2_71_search.py": CODE}),
    "appeals.csv": b"student,task,score,reason",
    "graded/class.json": json.dumps({"format": 1, "students": [], "overrides": "../appeals.csv"}).encode(),
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(written(tmp_path, FILES))

    def run_(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        assert {name: (tmp_path / name).read_bytes() for name in FILES} == FILES
        return stop.value.code, capsys.readouterr().err

    return run_


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("grade class search --out new", "Give the assignment first"),
        ("grade canvas.zip search --out new", "Give the assignment first"),
        ("check search.py", "Give the assignment first"),
        ("check search canvas.zip", "download from Canvas, not one submission"),
        ("check search --report search.py", "would replace a file that is needed"),
        ("check pruning --json answers.txt", "would replace a file that is needed"),
        ("check search search.py --json new --junit new", "would replace a file that is needed"),
        ("check search search.py --junit class", "is a folder"),
        ("export graded --gradebook theirs.csv --out appeals.csv", "would replace a file that is needed"),
        ("export graded --gradebook theirs.csv --out search.py/new", "search.py is a file"),
        ("grade search class --out search.py/new", "search.py is a file"),
        ("release search --out search.py/new", "search.py is a file"),
        ("worksheet pruning --student s001 --out search.py", "--out needs a folder"),
    ],
)
def test_a_slip_is_named_and_loses_nothing(run, line, cause):
    code, said = run(line)
    assert code == 2 and cause in said


def test_a_folder_that_may_not_be_written_is_named(run, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anywhere
    code, said = run("grade search class --out graded/new")
    assert code == 2 and "you may not write in" in said


def test_checking_a_folder_of_students_warns(run):
    assert "class may be a class" in run("check pruning class")[1]
    assert run("check pruning class/s001")[1] == ""
