"""Nothing of a hidden case may reach a student."""

import pytest

from grader.assignment import solutions
from grader.grading.marker import Marker
from grader.grading.planning import make_plan
from grader.submission import Submission

# Right on small problems, and tells all that it has seen, every way it can, on large ones.
TELLTALE = """
right, seen = uniform_cost, []

def uniform_cost(problem):
    states = [problem.start]
    path = right(type("Spy", (), dict(
        start=problem.start,
        is_goal=staticmethod(problem.is_goal),
        successors=staticmethod(lambda state: states.append(state) or problem.successors(state)),
    )))
    seen.append(states)
    print("LEAK", seen)
    if len(states) > 12 and isinstance(problem.start, str):
        {ending}
    return path
"""


@pytest.mark.parametrize(
    "ending", ["raise ValueError(seen)", "raise type(str(seen), (Exception,), {})()", "return [str(seen)]"]
)
@pytest.mark.slow
def test_a_result_is_the_same_under_any_secret_but_for_its_counts(plan_of, mark_reference, ending):
    source = TELLTALE.format(ending=ending)
    assignment = plan_of("search").assignment
    files = solutions.appended(
        assignment, solutions.reference_files(assignment, assignment.reference[0]), source
    )
    with Marker(make_plan(assignment, "another secret")) as marker:
        results = [mark_reference("search", source), marker.mark(Submission("s001", files))]
    hide = {"fingerprint": True, "tasks": {"__all__": {"checks": {"__all__": {"cases", "failed_cases"}}}}}
    first, second = (result.model_dump(exclude=hide) for result in results)
    assert results[0].score < 100
    assert first == second


def test_a_public_plan_holds_no_hidden_case(plan_of):
    key = make_plan(plan_of("games").assignment, None).key
    assert [(task.hidden, task.spares) for task in key.tasks.values()] == [((), ())] * 2
