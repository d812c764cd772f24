from searchlab.effort import expansions
from searchlab.graph import Graph
from searchlab.romania import romania


def test_a_star_must_expand_the_five_cities_of_the_textbook():
    problem = romania()
    assert expansions(problem, problem.estimate, 418) == 5


def test_counting_stops_just_past_the_most():
    assert expansions(romania(), lambda city: 0, 418, most=3) == 4


def test_an_estimate_is_rounded_up_but_not_for_a_rounding_error():
    problem = Graph.parse("S>G 3")
    assert [expansions(problem, lambda state, h=h: h, 3) for h in (2.1, 2 + 1e-12)] == [0, 1]


def test_a_state_that_is_reopened_counts_once():
    problem = Graph.parse("S>A 1, S>B 3, A>B 1, B>C 1, C>G 3", estimates={"A": 4})
    assert expansions(problem, problem.estimate, 6) == 4
