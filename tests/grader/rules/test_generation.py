from itertools import permutations
from random import Random

import pytest

from grader.rules.generation import legal_trace
from grader.rules.graph import StateGraph
from grader.rules.searches import BREADTH_FIRST, DEPTH_FIRST, GREEDY_BEST_FIRST, UNIFORM_COST, Search
from grader.rules.traces import Ending, first_illegal_step

GOAL = 4


def random_graph(rng):
    edges = [[(to, rng.randint(1, 2)) for to in rng.sample(range(5), rng.randint(1, 3))] for _ in range(GOAL)]
    estimates = tuple(rng.randint(0, 1) for _ in range(5))
    return StateGraph(tuple(range(5)), (*map(tuple, edges), ()), frozenset([GOAL]), estimates)


def orders_of(graph, trace, order=(0,)):
    """Every order of generation that these expansions can leave. The last may stop short at the goal."""
    if not trace:
        yield order
        return
    for block in permutations({to for to, _ in graph.edges[trace[0]]} - {*order}):
        yield from orders_of(graph, trace[1:], order + block)
        if len(trace) == 1 and GOAL in block:
            yield from (order + block[:size] for size in range(len(block)))


@pytest.mark.parametrize("algorithm", [DEPTH_FIRST, BREADTH_FIRST, UNIFORM_COST, GREEDY_BEST_FIRST])
def test_an_order_of_generation_passes_just_where_brute_force_finds_a_legal_run(algorithm):
    lists = [(0, *rest) for size in range(5) for rest in permutations(range(1, 5), size)]
    for seed in range(40):
        graph = random_graph(Random(seed))
        search, ending = Search(algorithm, graph), Ending(graph.solvable, GOAL if graph.solvable else None)
        traces = [
            each for each in lists if GOAL not in each and not first_illegal_step(search, [*each], ending)
        ]
        possible = {order for trace in traces for order in orders_of(graph, trace)}
        assert {order for order in lists if legal_trace(search, order, ending) is not None} == possible
