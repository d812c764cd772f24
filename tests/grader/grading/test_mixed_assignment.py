"""An assignment may hold code and questions together."""

import json

import pytest

from tests.grader.authoring import authored

SETTINGS = """
    tasks = [
        { id = "value", kind = "question", points = 3, options = { type = "root-value", tree = [3, 2] } },
        { id = "double", kind = "function", points = 2 },
    ]
    cases = [{ arguments = [4] }]
"""
RIGHT = "def double(n): return 2 * n"


@pytest.fixture
def mixed(tmp_path):
    return authored(
        tmp_path / "own", SETTINGS, RIGHT, {"handout.md": "Both.", "starter/solution.py": ""}
    ).folder


@pytest.mark.parametrize(
    ("answer", "code", "scores"), [(3, RIGHT, [3, 2]), (2, RIGHT, [0, 2]), (3, "", [3, 0])]
)
@pytest.mark.slow
def test_each_task_is_marked_by_itself(tracemark, mixed, tmp_path, answer, code, scores):
    work = tmp_path / "class/s001"
    tracemark("worksheet", mixed, "--student", "s001", "--out", work)
    (work / "answers.txt").write_text(f"{(work / 'answers.txt').read_text().rstrip()} {answer}\n")
    (work / "solution.py").write_text(code)
    ran = tracemark("grade", mixed, work.parent, "--out", tmp_path / "out", "--jobs", 1)
    assert ran.returncode == 0, ran.stderr
    result = json.loads((tmp_path / "out/students/s001/result.json").read_text(encoding="utf-8"))
    assert [task["score"] for task in result["tasks"]] == scores
    checked = tracemark("check", mixed, work, "--public").stdout
    assert "Every answer can be read" in checked and "double" in checked and "value" not in checked.split()


def test_it_passes_its_audit_and_its_code_can_be_released(tracemark, mixed, tmp_path):
    audited = tracemark("audit", mixed, "--jobs", 1)
    assert audited.returncode == 0, audited.stdout + audited.stderr
    assert "It leaves out `value`" in tracemark("release", mixed, "--out", tmp_path / "out").stdout
