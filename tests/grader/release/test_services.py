"""Each grader is unpacked as its service would, and run by its own scripts."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from grader.errors import InputError
from grader.release.release import release
from grader.release.student.services import classroom50_tests
from grader.results import Result, TaskResult
from tests.grader.authoring import write

SHARED_ITEMS = (
    "\nQueue.__init__ = lambda self, items=deque(): setattr(self, '_items', items.clear() or items)"
)
"""Only a hidden test shows this."""
CLASSROOM = {
    "CLASSROOM": "ai",
    "ASSIGNMENT": "lab",
    "ASSIGNMENT_TYPE": "individual",
    "OWNER": "s001",
    "SUBMISSION_TAG": "submit/1",
    "COMMIT_URL": "https://example.org/commit",
    "RELEASE_URL": "https://example.org/release",
    "REVIEW_URL": "https://example.org/review",
}


@pytest.fixture(scope="module")
def flawed(lab):
    return (lab.folder / "reference/solution.py").read_text() + SHARED_ITEMS


@pytest.fixture(scope="module")
def autograder(lab, tmp_path_factory):
    home = tmp_path_factory.mktemp("autograder")
    release(lab, home, "gradescope", False, "hunter2-lab")
    with zipfile.ZipFile(home / "autograder.zip") as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, home / "source"), entry.external_attr >> 16)
    shutil.copy(home / "source/run_autograder", home)
    return home


def on_gradescope(home, files):
    if sys.platform == "win32":
        pytest.skip("Gradescope runs on Linux")
    shutil.rmtree(home / "submission", ignore_errors=True)
    write(home / "submission", files)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    subprocess.run(["./run_autograder"], cwd=home, env={"PATH": path}, capture_output=True)
    return json.loads((home / "results/results.json").read_text())


def test_gradescope_runs_the_hidden_cases_and_closes_its_folders(autograder, flawed):
    results = on_gradescope(autograder, {"lab/Solution (1).py": flawed})
    assert results["score"] == 94
    marks = [(test["number"], test["score"], test["max_score"], test["status"]) for test in results["tests"]]
    assert marks == [("1", 24, 30, "failed"), ("2", 20, 20, "passed"), ("3", 50, 50, "passed")]
    assert "Not met: Two queues share no items" in results["tests"][0]["output"]
    assert {(autograder / name).stat().st_mode & 0o777 for name in ("source", "submission", "results")} == {
        0o700
    }


def test_the_zip_is_private_and_has_neither_secret_nor_solution(autograder):
    with zipfile.ZipFile(autograder / "autograder.zip") as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"hunter2-lab" not in everything
    assert b"_items.popleft" not in everything
    assert (autograder / "autograder.zip").stat().st_mode & 0o077 == 0


def test_gradescope_gives_a_broken_submission_zero_and_the_reason(autograder):
    results = on_gradescope(autograder, {"solution.py": "def count_turns(:"})
    assert results["score"] == 0
    assert "solution.py, line 1" in results["tests"][0]["output"]


@pytest.mark.parametrize("damaged", ["key.pickle", "grader/__init__.py"])
def test_gradescope_gives_no_score_when_the_grader_fails(autograder, tmp_path, damaged):
    home = shutil.copytree(autograder, tmp_path / "autograder")
    (home / "source/tracemark" / damaged).write_text("?")
    results = on_gradescope(home, {"solution.py": ""})
    [test] = results["tests"]
    assert "The grader failed, not your work" in test["output"]
    assert test["status"] == "failed"
    assert "score" not in results | test


def test_gradescope_draws_the_counterexample_and_keeps_the_students_words_as_text(autograder, lab, page):
    right = (lab.folder / "reference/solution.py").read_text()
    wrong = right + "\ndef breadth_first(problem):\n    raise ValueError('<b>bold</b>')"
    test = on_gradescope(autograder, {"solution.py": wrong})["tests"][2]
    assert test["output_format"] == "html"
    page.set_content(test["output"])
    assert "<b>bold</b>" in page.inner_text("pre")
    assert "The case:" in page.inner_text("pre")
    assert page.evaluate("document.querySelector('img').naturalWidth") > 0


def test_hidden_cases_and_a_public_release_never_share_a_folder(lab, autograder, tmp_path):
    with pytest.raises(InputError, match="holds a Gradescope grader"):
        release(lab, autograder, "students", True, None)
    release(lab, tmp_path, "students", False, None)
    with pytest.raises(InputError, match="is for students to see"):
        release(lab, tmp_path / "grader", "gradescope", True, None)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.slow
def test_classroom50_gets_the_public_marks_or_is_told_that_the_grader_failed(lab, flawed, tmp_path):
    release(lab, tmp_path / "bundle", "classroom50", False, None)
    checkout = write(tmp_path / "checkout", {"solution.py": flawed + "\ndel count_turns", "pip.py": "1 / 0"})
    git = ["git", "-c", "user.name=s001", "-c", "user.email=s001@example.org"]
    for command in (["init"], ["commit", "--allow-empty", "-m", "Hand in"]):
        dated = os.environ | {"GIT_COMMITTER_DATE": "2026-03-01T12:00:00+02:00"}
        subprocess.run([*git, *command], cwd=checkout, env=dated, capture_output=True, check=True)

    def run():
        command = [sys.executable, tmp_path / "bundle/autograder.py"]
        ran = subprocess.run(command, cwd=checkout, env=os.environ | CLASSROOM, capture_output=True)
        return ran.returncode, json.loads((checkout / "result.json").read_text())

    assert run() == (
        0,
        {
            "schema": "classroom50/result/v1",
            "classroom": "ai",
            "assignment": "lab",
            "assignment_type": "individual",
            "owner": "s001",
            "submission": "submit/1",
            "commit": "https://example.org/commit",
            "release": "https://example.org/release",
            "review": "https://example.org/review",
            "datetime": "2026-03-01T10:00:00Z",
            "score": 80,
            "max-score": 100,
            "tests": [
                {"test-name": "Queue", "passed": True, "score": 30, "max-score": 30},
                {"test-name": "count_turns", "passed": False, "score": 0, "max-score": 20},
                {"test-name": "breadth_first", "passed": True, "score": 50, "max-score": 50},
            ],
        },
    )
    (tmp_path / "bundle/tracemark/key.pickle").unlink()
    code, result = run()
    assert (code, result["max-score"]) == (2, 0)
    assert "The grader failed" in result["tests"][0]["test-name"]


@pytest.mark.parametrize(("score", "points", "whole"), [(9.9, 10, (9, 10)), (1.25, 2.5, (12, 25))])
def test_classroom50_scores_are_whole_and_never_rounded_up(score, points, whole):
    task = TaskResult(id="a", score=score, max_score=points, status="partial")
    result = Result(
        assignment="lab", student="s001", score=score, raw_score=score, max_score=points, tasks=[task]
    )
    [test] = classroom50_tests(result)
    assert (test["score"], test["max-score"]) == whole
