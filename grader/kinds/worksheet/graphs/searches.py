"""The one run that each algorithm makes under a stated tie-break."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.kinds.worksheet.graphs.network import Network
from grader.kinds.worksheet.question import Unsuitable
from grader.rules import searches
from grader.rules.conventions import Conventions
from grader.rules.frontiers import Frontier, Ranked
from grader.rules.graph import StateGraph
from grader.rules.passes import Passes
from grader.rules.path_tree import PathTree
from grader.rules.searches import Search

AlgorithmName = Literal[
    "depth-first",
    "breadth-first",
    "iterative-deepening",
    "uniform-cost",
    "greedy",
    "a-star",
    "hill-climbing",
    "beam",
]
Ties = Literal["alphabetical", "fifo"]
SecondPaths = Literal["reopen", "closed", "tree"]
Climbing = Literal["stop", "backtrack"]
Namer = Callable[[int], str]
"""Gives the name of a state that a frontier has numbered."""

ALGORITHMS: dict[AlgorithmName, searches.Algorithm] = {
    "depth-first": searches.DEPTH_FIRST,
    "breadth-first": searches.BREADTH_FIRST,
    "iterative-deepening": searches.ITERATIVE_DEEPENING,
    "uniform-cost": searches.UNIFORM_COST,
    "greedy": searches.GREEDY_BEST_FIRST,
    "a-star": searches.A_STAR,
    "hill-climbing": searches.STEEPEST_ASCENT,
    "beam": searches.BEAM_SEARCH,
}
CONVENTIONS = {
    "alphabetical": Conventions(ties="alphabetical", depth_first_marking="on-expansion"),
    "fifo": Conventions(ties="fifo", depth_first_marking="on-expansion"),
}
MAX_STEPS = 400


@dataclass(frozen=True)
class Method:
    algorithm: AlgorithmName
    ties: Ties = "alphabetical"
    width: int = 2
    """Of a beam."""
    second_paths: SecondPaths = "reopen"
    climbing: Climbing = "stop"
    # The rest are mistakes.
    backwards: bool = False
    stops_on_sight: bool = False
    improves: bool = True

    @property
    def backtracks(self) -> bool:
        """Whether it is hill climbing with backtracking."""
        return self.algorithm == "hill-climbing" and self.climbing == "backtrack"

    @property
    def gets_stuck(self) -> bool:
        return self.algorithm == "hill-climbing" and self.climbing == "stop"

    @property
    def rule(self) -> searches.Algorithm:
        return searches.HILL_CLIMBING if self.backtracks else ALGORITHMS[self.algorithm]


@dataclass(frozen=True, slots=True)
class Route:
    """A waiting state, with the numbers that may rank it."""

    state: str
    g: float
    """The cost of its path, or its depth where costs play no part."""
    h: float


@dataclass(frozen=True)
class SolvedRun:
    steps: list[list[Route]]
    """What was waiting at each step, with the pick first."""
    picks: list[int]
    """As its frontier numbers them."""
    path: tuple[str, ...]
    """Empty where the goal was not reached, except that a climb that gets stuck is kept."""

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(waiting[0].state for waiting in self.steps)


def frontier_for(network: Network, method: Method) -> tuple[Frontier, Namer]:
    """A new frontier, and the name of each state that it numbers."""
    graph, names = network.numbered, network.names
    if method.backwards:
        graph = _backwards(graph)
    if method.algorithm == "iterative-deepening":
        tree = graph.unfolded(MAX_STEPS)
        return Passes(tree, "fifo", limit=0), lambda node: names[tree.states[node]]
    if method.second_paths == "tree" and not method.gets_stuck:
        paths = PathTree(graph)
        return _frontier(paths.graph, method), lambda node: names[paths.end(node)]
    return _frontier(graph, method), names.__getitem__


def _frontier(graph: StateGraph, method: Method) -> Frontier:
    closed = method.second_paths == "closed"
    search = Search(method.rule, graph, CONVENTIONS[method.ties], method.width, closed=closed)
    frontier = search.frontiers()[0]
    if isinstance(frontier, Ranked) and not method.improves:
        frontier.reopens = False
    return frontier


def _backwards(graph: StateGraph) -> StateGraph:
    """The graph with the alphabet reversed."""
    return replace(
        graph,
        states=tuple(-place for place in graph.states),
        edges=tuple(steps[::-1] for steps in graph.edges),
    )


def choices(frontier: Frontier, method: Method) -> Iterator[list[int]]:
    """Steps a frontier through its run, and gives what is due before each step, with the pick first."""
    goals, taken = frontier.graph.goals, 0
    while ranked := frontier.ranked():
        if method.stops_on_sight:
            ranked.sort(key=lambda state: state not in goals)
        yield ranked
        if ranked[0] in goals:
            return
        if (taken := taken + 1) > MAX_STEPS:
            raise Unsuitable(f"the search takes more than {MAX_STEPS} steps; use a smaller graph")
        frontier.expand(ranked[0])


def routes(frontier: Frontier, name: Namer, states: list[int]) -> list[Route]:
    return [Route(name(state), frontier.g[state], frontier.graph.estimates[state]) for state in states]


def run(network: Network, method: Method) -> SolvedRun:
    frontier, name = frontier_for(network, method)
    steps, picks = [], []
    path: list[int] = []
    for ranked in choices(frontier, method):
        steps.append(routes(frontier, name, ranked))
        picks.append(pick := ranked[0])
        if pick in frontier.graph.goals or method.gets_stuck:
            path = frontier.path_to(pick)
    return SolvedRun(steps, picks, tuple(map(name, path)))
