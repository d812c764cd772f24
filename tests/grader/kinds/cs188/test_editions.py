"""Every edition is recognised from the student's file, graded, and answered in its own words."""

import re
import subprocess
import sys

import pytest

from grader.assignment.shipped import ROOT
from grader.course.intake.single import read_submission
from grader.sandbox.inside.interfaces import editions
from grader.submission import Submission

CASES = ROOT / "tests/data/cases"


@pytest.mark.parametrize(
    ("source", "edition"),
    [
        (
            "class SearchProblem:\n def getSuccessors(s): pass\ndef get_successors(p): p.get_successors()",
            "CLASSIC",
        ),
        ("class Node:\n def expand(s, p): p.getSuccessors(s)\nNode().expand(1).expand(2)", "CLASSIC"),
        ("class SearchProblem:\n def expand(s): pass\n def getNextState(s): pass", "EXPAND"),
        ("def f(p): p.getNextState(1, p.getActions(1)); p.getActionCost()", "EXPAND"),
        ("def f(s): s.generateChild(0, 1)", "EXPAND"),
        ("def f(s): s.getPacmanNextState(1)", "NEXT_STATE"),
        ("print 'old'\ndef f(s): s.getNextState(0, 1)", "NEXT_STATE"),
        ("class ReflexAgent:\n def get_action(s): pass", "SNAKE_CASE"),
        ("# state.getNextState(0, a)\ndef f(s): pass", "CLASSIC"),
        ("from pacai.util import stack", "PACAI"),
        ("class SearchProblem:\n def start(s): pass\n def done(s): pass\n def moves(s): pass", "UNKNOWN"),
    ],
)
def test_the_edition_is_told_from_the_file(source, edition):
    assert editions.edition_of(source.encode()) is getattr(editions, edition)


def marked(course, case):
    opened = course(case.partition("/")[0])
    return opened.marker.mark(read_submission(CASES / case, opened.assignment))


@pytest.mark.parametrize("case", ["edition-next-state", "edition-snake-case"])
def test_right_agents_in_another_edition_get_full_marks_and_no_flag(course, case):
    result = marked(course, f"cs188-multiagent/{case}")
    assert (result.score, result.flags) == (100, [])


def test_the_expand_edition_is_not_blamed_for_the_search_that_it_lacks(course):
    result = marked(course, "cs188-search/edition-expand")
    assert [task.score for task in result.tasks] == [25, 25, 0, 25]
    assert "has no `uniformCostSearch`" in result.tasks[2].failure.fact
    assert result.flags == [result.tasks[2].failure.fact]


def test_a_search_may_be_built_from_the_parts_of_expand(course):
    parts = "[(n := problem.getNextState(here, a), a, problem.getActionCost(here, a, n)) for a in acts]"
    source = (CASES / "cs188-search/edition-expand/search.py").read_text(encoding="utf-8")
    source = source.replace("problem.expand(here)", parts)
    source = source.replace("done.add(here)", "done.add(here); acts = problem.getActions(here)")
    tasks = course("cs188-search").tasks(Submission("s001", {"search.py": source.encode()}))
    assert [task.score for task in tasks.values()] == [25, 25, 0, 25]


def test_an_unknown_edition_is_flagged_and_not_called_a_bug(course):
    source = (
        b"from pacai.util.stack import Stack\n\ndef depthFirstSearch(problem):\n    problem.startingState()\n"
    )
    result = course("cs188-search").marker.mark(Submission("s001", {"search.py": source}))
    assert any("`pacai`" in flag and "does not know" in flag for flag in result.flags)
    assert {(task.failure.code, task.counterexample) for task in result.tasks} == {("edition", None)}


def test_a_snake_case_counterexample_runs_in_the_student_s_folder(course, tmp_path):
    opened = course("cs188-search")
    source = re.sub(r"\b[a-z]\w+", lambda name: editions.snake_case(name[0]), opened.source("path-reversed"))
    task = opened.tasks(Submission("s001", {"search.py": source.encode()}))["breadthFirstSearch"]
    assert task.mistakes == ["path-reversed"]
    (tmp_path / "search.py").write_text(source, encoding="utf-8")
    (tmp_path / "util.py").write_bytes((ROOT / "student_template/cs188/util.py").read_bytes())
    ran = subprocess.run([sys.executable, "-c", task.counterexample.code], cwd=tmp_path, capture_output=True)
    assert ran.stdout.splitlines()[-1] == b"['A->G', 'S->A']", ran.stderr
