import math

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from grader.kinds.search.case import SearchCase
from grader.kinds.search.generators.graphs import weighted
from grader.kinds.search.simpler import simpler_cases
from searchlab.graph import Graph


@given(st.randoms(use_true_random=True))
def test_distances_match_networkx_and_generated_estimates_are_consistent(rng):
    case = SearchCase.of(weighted(rng, states=10, directed=True, goals=2))
    network = nx.MultiDiGraph()
    network.add_nodes_from(range(len(case.states)))
    network.add_weighted_edges_from(
        (state, *step) for state, steps in enumerate(case.edges) for step in steps
    )
    remaining = nx.multi_source_dijkstra_path_length(network.reverse(), set(case.goals))
    assert case.remaining == [remaining.get(state, math.inf) for state in network]
    assert case.depths == nx.single_source_shortest_path_length(network, 0)
    assert all(case.estimates[a] <= cost + case.estimates[b] for a, b, cost in network.edges(data="weight"))


def test_an_admissible_heuristic_need_not_be_consistent():
    case = SearchCase.of(Graph.parse("S>A 1, S>B 3, A>B 1, B>G 3", estimates={"A": 4}))
    assert (case.admissible, case.consistent) == (True, False)


@given(st.randoms(use_true_random=True))
def test_shrinking_keeps_the_heuristic_consistent_and_never_adds_a_state(rng):
    case = SearchCase.of(weighted(rng, states=5))
    simpler = list(simpler_cases(case))
    assert simpler
    assert all(each.consistent and len(each.states) <= 5 for each in simpler)
