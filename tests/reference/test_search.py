import os
import random
import runpy
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest

from searchlab.graph import Graph
from searchlab.maze import Maze
from searchlab.romania import romania

CHECKOUT = Path(__file__).parents[2]
REFERENCE = CHECKOUT / "reference" / "search"
MOVING_AI = os.environ.get("TRACEMARK_MOVINGAI")
SEARCH = runpy.run_path(str(REFERENCE / "search.py"))
BLIND = ["depth_first", "breadth_first", "iterative_deepening", "uniform_cost"]
TASKS = [*BLIND, "greedy_best_first", "a_star"]
ONE_PASS = [task for task in TASKS if task != "iterative_deepening"]


class Watched:
    def __init__(self, problem):
        self.problem, self.start, self.is_goal, self.trace = problem, problem.start, problem.is_goal, []

    def successors(self, state):
        self.trace.append(state)
        return self.problem.successors(state)


def run(task, problem, solution=SEARCH):
    """The path and the trace."""
    watched = Watched(problem)
    arguments = [watched] if task in BLIND else [watched, problem.estimate]
    return solution[task](*arguments), watched.trace


def cost(problem, path):
    return sum(dict(problem.successors(state))[child] for state, child in pairwise(path))


def random_problem(seed):
    """A directed graph with a consistent heuristic, and the same graph for networkx."""
    rng = random.Random(seed)
    size = rng.randint(1, 9)
    network = nx.relabel_nodes(nx.gnp_random_graph(size, 0.3, seed, directed=True), str)
    network.add_edge(*[rng.choice(list(network))] * 2)
    for edge in network.edges.values():
        edge["weight"] = rng.choice([0, 0.1, 0.2, 0.3, 1, 2, 5, 9])
    goals = rng.sample(list(network), min(size, rng.randint(1, 2)))
    to_go = nx.multi_source_dijkstra_path_length(network.reverse(), goals)
    edges = {state: [(child, edge["weight"]) for child, edge in network[state].items()] for state in network}
    return Graph(
        "0", frozenset(goals), edges, {state: to_go.get(state, 99) / 2 for state in network}
    ), network


def optimum(problem, network, weight):
    lengths = nx.shortest_path_length(network, problem.start, weight=weight)
    return min((lengths[goal] for goal in problem.goals if goal in lengths), default=None)


RANDOM = [random_problem(seed) for seed in range(200)]
SOLVABLE = [pair for pair in RANDOM if optimum(*pair, None) is not None]


def test_the_random_graphs_include_some_with_a_path_and_some_without():
    assert 100 < len(SOLVABLE) < len(RANDOM) - 20


@pytest.mark.parametrize("task", TASKS)
def test_a_real_path_is_found_exactly_where_networkx_finds_one(task):
    for problem, network in RANDOM:
        path, _ = run(task, problem)
        if optimum(problem, network, None) is None:
            assert path is None
        else:
            assert path[0] == problem.start
            assert path[-1] in problem.goals
            assert nx.is_simple_path(network, path)


@pytest.mark.parametrize("task", ["breadth_first", "iterative_deepening"])
def test_the_path_has_as_few_steps_as_networkx_needs(task):
    for problem, network in SOLVABLE:
        assert len(run(task, problem)[0]) - 1 == optimum(problem, network, None)


@pytest.mark.parametrize("task", ["uniform_cost", "a_star"])
def test_the_path_is_as_cheap_as_networkx_makes_it(task):
    for problem, network in SOLVABLE:
        assert cost(problem, run(task, problem)[0]) == pytest.approx(optimum(problem, network, "weight"))


def test_a_star_is_cheapest_under_heuristics_that_are_only_admissible():
    rng = random.Random(0)
    for problem, network in SOLVABLE:
        estimates = {state: rng.choice([0, 2]) * half for state, half in problem.estimates.items()}
        path = SEARCH["a_star"](problem, estimates.get)
        assert cost(problem, path) == pytest.approx(optimum(problem, network, "weight"))


@pytest.mark.parametrize("task", ONE_PASS)
def test_no_state_is_expanded_twice(task):
    for problem, _ in RANDOM:
        _, trace = run(task, problem)
        assert len(trace) == len(set(trace))


def test_depth_first_and_breadth_first_expand_in_the_order_of_networkx():
    for problem, network in RANDOM:
        endless = Graph("0", frozenset(), problem.edges)
        assert run("depth_first", endless)[1] == list(nx.dfs_preorder_nodes(network, "0"))
        assert run("breadth_first", endless)[1] == list(nx.bfs_tree(network, "0"))


def test_iterative_deepening_goes_one_level_deeper_in_each_pass():
    tree = Graph.parse("S>A, S>B, A>C, B>D, D>G")
    assert run("iterative_deepening", tree) == (list("SBDG"), [*"S", *"SAB", *"SACBD"])


@pytest.mark.parametrize("task", ["breadth_first", "uniform_cost", "greedy_best_first", "a_star"])
def test_ties_are_first_in_first_out(task):
    assert run(task, Graph.parse("S>C, S>A, S>B"))[1] == list("SCAB")


@pytest.mark.parametrize(
    ("task", "trace"),
    [
        ("depth_first", "SAZBC"),
        ("breadth_first", "SABCZ"),
        ("iterative_deepening", "S" + "SAB" + "SAZBC"),
        ("uniform_cost", "SABCZ"),
        ("greedy_best_first", "SABCZ"),
        ("a_star", "SABCZ"),
    ],
)
def test_the_alphabetical_reference_takes_the_least_of_tied_states(task, trace):
    solution = {}
    exec(
        "".join((REFERENCE / name).read_text("utf-8") for name in ("search.py", "alphabetical.py")), solution
    )
    assert run(task, Graph.parse("S>B, S>A, A>Z, B>C"), solution) == (None, list(trace))


@pytest.mark.parametrize("task", TASKS)
def test_a_state_may_be_falsy(task):
    problem = Graph("", frozenset("G"), {"": [("A", 1)], "A": [("", 1), ("G", 1)], "G": []})
    assert run(task, problem)[0] == ["", "A", "G"]


@pytest.mark.parametrize("task", ONE_PASS)
def test_a_path_may_be_longer_than_the_recursion_limit(task):
    assert len(run(task, Maze.parse("S" + "." * 1500 + "G"))[0]) == 1502


def test_a_path_that_is_cheaper_only_by_rounding_reopens_nothing():
    graph = Graph.parse("S>A 0.1, A>C 0.2, S>B 0.3, B>C 0, C>G 9", estimates={"B": 1})
    assert run("a_star", graph)[1] == list("SACB")


def test_a_star_crosses_romania_as_in_the_textbook():
    path, trace = run("a_star", romania())
    assert trace == ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]
    assert cost(romania(), path) == 418


def test_greedy_search_crosses_romania_at_a_cost_of_450():
    assert cost(romania(), run("greedy_best_first", romania())[0]) == 450


def test_a_star_reopens_a_state_when_it_finds_a_cheaper_path():
    graph = Graph.parse("S>A 1, S>B 1, A>C 1, B>C 2, C>G 3", estimates={"S": 2, "A": 4, "B": 1, "C": 1})
    assert run("a_star", graph) == (list("SACG"), list("SBCAC"))


@pytest.mark.skipif(
    not MOVING_AI, reason="set TRACEMARK_MOVINGAI to a folder of Moving AI maps and scenarios"
)
def test_a_star_matches_every_published_moving_ai_length():
    files = sorted(Path(MOVING_AI).glob("*.scen"))
    assert files
    for file in files:
        steps = {}
        for line in file.read_text().splitlines()[1:]:
            _, name, _, _, x, y, goal_x, goal_y, length = line.split("\t")
            maze = Maze.from_map(
                file.with_name(name).read_text(), (int(y), int(x)), (int(goal_y), int(goal_x))
            )
            # A file's scenarios share one map, so its steps are worked out once.
            steps = steps or {cell: maze.successors(cell) for cell in maze.costs}
            maze.successors = steps.__getitem__
            path = SEARCH["a_star"](maze, maze.estimate)
            assert cost(maze, path) == pytest.approx(float(length), abs=1e-3), line
