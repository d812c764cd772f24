import pytest

from grader.assignment.shipped import shipped_names
from tests.assignments.pins import case_digests, marks, pinned


@pytest.mark.parametrize("name", ["search", "games"])
def test_the_cases_are_the_pinned_ones(plan_of, name):
    assert case_digests(plan_of(name)) == pinned(name)["cases"]


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_names())
def test_every_sample_gets_its_pinned_marks_and_mistakes(plan_of, name):
    assert {"cases": case_digests(plan_of(name)), "marks": marks(plan_of(name))} == pinned(name)
