"""Small slips that only unusual costs or long paths show."""

from contextlib import closing

import pytest

from grader.assignment import solutions
from grader.grading.code_marker import CodeMarker
from grader.submission import Submission

DEEPENING = """
def iterative_deepening(problem):
    for steps in range({}):
        for path in extensions(problem, [problem.start], steps):
            if problem.is_goal(path[-1]):
                return path
"""
FINITE_INFINITY = """
def uniform_cost(problem, right=uniform_cost):
    successors = problem.successors
    problem.successors = lambda state: [step for step in successors(state) if step[1] < 999999]
    return right(problem)
"""
SHALLOW = """
def depth_first(problem, right=depth_first):
    path = right(problem)
    return path if path and len(path) < 100 else None
"""


@pytest.fixture(scope="module")
def score_with(plan_of):
    """The reference's mark with `source` appended. Nothing is explained, which saves shrinking long paths."""
    assignment, key = plan_of("search").assignment, plan_of("search").key
    reference = solutions.reference_files(assignment, key.reference)
    with closing(CodeMarker(assignment, key, explains=False)) as marker:
        yield lambda source: sum(
            task.score
            for task in marker.mark(
                Submission("s001", solutions.appended(assignment, reference, source))
            ).tasks
        )


def best_first(function, priority):
    return (
        f"def {function}(problem, heuristic=None): return best_first(problem, lambda state, cost: {priority})"
    )


@pytest.mark.parametrize(
    "source",
    [
        best_first("greedy_best_first", "int(heuristic(state))"),
        best_first("a_star", "cost + round(heuristic(state))"),
        best_first("uniform_cost", "round(cost, 2)"),
        FINITE_INFINITY,
        SHALLOW,
        DEEPENING.format(50),
    ],
)
def test_rounding_a_made_up_infinity_and_a_greatest_depth_lose_marks(score_with, source):
    assert 80 <= score_with(source) < 100


def test_deepening_that_gives_up_only_at_a_depth_that_no_case_nears_passes(score_with):
    assert score_with(DEEPENING.format(1000)) == 100
