"""Sheets that a release has issued. If a test here fails, change the code and never the stored files."""

import json
from pathlib import Path

import pytest

from tests.grader.kinds.worksheet.posing import class_of, issued

STORED = Path(__file__).parents[3] / "data" / "worksheets" / "v1"
WORDING = ("prompt", "write")
CORRECTED = {("pruning", "s003"): {"bounds": 3.0}, ("quiz", "s003"): {"bounds": 3.0}}
"""One right bound earns the half that the sheet promised. The first release gave it nothing."""

pytestmark = pytest.mark.parametrize(
    ("assignment", "folder"),
    [("pruning", STORED / "pruning"), ("tracing", STORED / "tracing"), (STORED / "quiz", STORED / "quiz")],
    ids=["pruning", "tracing", "quiz"],
)


def test_each_student_is_issued_the_same_questions(assignment, folder):
    lines = (folder / "first-lines.txt").read_text().splitlines()
    assert [paper.issued.first_line for paper in class_of(assignment, len(lines), version=1)] == lines
    assert json.loads((folder / "s001.json").read_text())["questions"] == [
        {key: value for key, value in question.items() if key not in WORDING}
        for question in issued(assignment, "s001", version=1).given.values()
    ]


def test_each_stored_file_gets_the_same_marks(assignment, folder):
    for student, marks in json.loads((folder / "marks.json").read_text()).items():
        marking = issued(assignment, student).mark((folder / f"{student}.txt").read_bytes())
        assert ({task.id: task.score for task in marking.tasks}, marking.flags + marking.holds) == (
            marks | CORRECTED.get((folder.name, student), {}),
            [],
        )


@pytest.mark.slow
def test_a_stored_file_that_has_lost_its_first_line_is_known_by_its_answers(assignment, folder):
    whole, paper = (folder / "s001.txt").read_text(encoding="utf-8"), issued(assignment)
    assert paper.mark(whole.split("\n", 1)[1]).tasks[0].score == paper.mark(whole).tasks[0].score > 0


def test_sheets_of_version_2_never_change(assignment, folder):
    lines = (STORED.with_name("v2") / f"{folder.name}.txt").read_text().splitlines()
    assert [paper.issued.first_line for paper in class_of(assignment, len(lines), version=2)] == lines
