"""Code that gives no answer costs the task that it is in, and is told why in plain words."""

import pytest

from grader.grading.marker import Marker
from grader.kinds.search.explainer import SearchExplainer
from grader.submission import Submission

SWALLOWING_LOOP = """
    while True:
        try:
            while True: pass
        except BaseException: pass
"""


def by_id(result):
    return {task.id: task for task in result.tasks}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "ZeroDivisionError (search.py, line"),
        ("import sys; sys.exit(0)", "`exit`"),
        ("import os; os._exit(0)", "ended its own process"),
        (SWALLOWING_LOOP, "endless loop"),
        ("\n    while True: print('x' * 1000)", "endless loop"),
        ("return input()", "input"),
        ("return breadth_first(problem)", "recursed"),
        ("return bytearray(2**32)", "memory"),
        ("return 'SAG'", "not a list of states"),
        ("return [problem.start] * 10**5", "far too many"),
        ("import reference", "`No module named 'reference'`. It is not among your files"),
        ("import grader", "grader"),
    ],
)
def test_a_broken_task_costs_no_other(mark_reference, body, words):
    result = mark_reference("search", f"def breadth_first(problem): {body}")
    broken = by_id(result)["breadth_first"]
    assert (broken.score, result.score) == (0, 85)
    assert words in broken.failure.fact


def test_a_syntax_error_gives_its_file_and_line(plan_of):
    with Marker(plan_of("games")) as marker:
        result = marker.mark(Submission("s001", {"games.py": b"\n\ndef minimax(:\n"}))
    assert {(task.status, task.failure.file, task.failure.line) for task in result.tasks} == {
        ("failed", "games.py", 3)
    }


@pytest.mark.slow
def test_an_endless_loop_at_import_costs_nothing_and_suggests_a_main_block(mark_reference):
    result = mark_reference("games", "while True: pass")
    assert result.score == 100
    assert "__main__" in result.notes[0]
    assert "It ran for too long" in result.flags[0]


def test_a_misspelt_function_is_missing_and_the_near_name_is_pointed_out(mark_reference):
    task = by_id(mark_reference("games", "alphabeta = alpha_beta\ndel alpha_beta"))["alpha_beta"]
    assert task.status == "missing"
    assert "It defines `alphabeta`" in task.failure.fact


def test_a_fault_in_the_judge_is_an_error_and_never_a_zero(mark_reference, monkeypatch):
    monkeypatch.setattr(SearchExplainer, "recognise", lambda *_: 1 / 0)
    result = mark_reference("search", "def a_star(problem, heuristic): return None")
    assert (result.score, by_id(result)["a_star"].status, by_id(result)["a_star"].score) == (
        None,
        "error",
        None,
    )
    assert by_id(result)["uniform_cost"].status == "passed"
    assert "ZeroDivisionError" in result.flags[0]
