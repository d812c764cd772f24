from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grader.kinds.worksheet.outsider import graphs
from tests.grader.kinds.worksheet.outsider.student import solved
from tests.grader.kinds.worksheet.posing import posed

STATES = "SABCDG"
REOPENING = {
    "graph": "S->A 1, S->B 1, A->C 1, B->C 2, C->G 3",
    "estimates": {"S": 2, "A": 4, "B": 1, "C": 1, "G": 0},
}


@st.composite
def figures(draw):
    """Graphs with ties, one-way and free edges, and any heuristic. The goal can be reached."""
    random = draw(st.randoms(use_true_random=True))
    route = ["S", *random.sample("ABCD", 4), "G"]
    pairs = [
        (a, b)
        for a, b in combinations(route, 2)
        if route.index(b) == route.index(a) + 1 or random.random() < 0.3
    ]
    edges = [f"{a}{random.choice(['-', '-', '->'])}{b} {random.randint(0, 3)}" for a, b in pairs]
    return {
        "graph": ", ".join(edges),
        "estimates": {state: random.randint(0, 5) for state in STATES} | {"G": 0},
    }


@pytest.mark.parametrize("algorithm", graphs.SEARCHES)
@settings(max_examples=30)
@given(figure=figures(), ties=st.sampled_from(["fifo", "alphabetical"]), width=st.integers(1, 3))
def test_the_order_and_path_are_the_textbook_algorithms(algorithm, figure, ties, width):
    for type in ("expansion-order", "path"):
        paper = posed(type, algorithm=algorithm, ties=ties, width=width, **figure)
        assert paper.solutions["q"] == solved(paper.given["q"])


@settings(max_examples=30)
@given(figure=figures())
def test_exactly_the_witnesses_that_networkx_finds_are_right(figure):
    paper = posed("admissible", **figure)
    high = graphs.overestimated(paper.given["q"])
    assert [state for state in sorted(STATES) if paper.credit(f"no, {state}") == 1] == high
    assert paper.credit("yes") == (not high)

    paper = posed("consistent", **figure)
    steep = {frozenset(edge.split("-")) for edge in graphs.too_steep(paper.given["q"])}
    for a, b in combinations(STATES, 2):
        assert (paper.credit(f"no, {a}-{b}") == 1) == (paper.credit(f"no, {b}-{a}") == 1) == ({a, b} in steep)
    assert paper.credit("yes") == (not steep)


def test_a_star_reopens_a_state_under_an_inconsistent_heuristic():
    assert posed("expansion-order", algorithm="a-star", **REOPENING).solutions["q"] == "S, B, C, A, C, G"
    assert posed("path", algorithm="a-star", **REOPENING).solutions["q"] == "S, A, C, G"
    assert posed("admissible", **REOPENING).solutions["q"] == "yes"
    assert posed("consistent", **REOPENING).result("yes").mistakes == ["admissible-for-consistent"]


@pytest.mark.parametrize("algorithm", ["depth-first", "breadth-first", "uniform-cost", "greedy", "a-star"])
def test_the_frontier_is_the_boundary_of_what_was_expanded(algorithm):
    for student in "abcd":
        paper = posed("frontier", student, algorithm=algorithm)
        assert paper.credit(solved(paper.given["q"])) == 1


def test_a_graph_is_a_tree_when_networkx_says_so():
    papers = [posed("is-tree", str(student)) for student in range(40)]
    assert [paper.solutions["q"] for paper in papers] == [solved(paper.given["q"]) for paper in papers]
    assert 10 <= sum(paper.solutions["q"] == "yes" for paper in papers) <= 30
    assert posed("is-tree", graph="A-B, C-D").solutions["q"] == "no"


def test_only_one_algorithm_explores_the_area_and_each_has_its_turn():
    explorers = set()
    for student in range(32):
        paper = posed("which-algorithm", str(student))
        given = paper.given["q"]
        [explorer] = [name for name, area in graphs.areas(given).items() if area == given["explored"]]
        assert [name for name in given["choices"] if paper.credit(name)] == [explorer]
        explorers.add(explorer)
    assert len(explorers) == 4
