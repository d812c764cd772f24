"""The one run that each algorithm makes under a stated tie-break."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from grader.kinds.worksheet.graphs.network import Network
from grader.kinds.worksheet.question import Unsuitable
from grader.rules import searches
from grader.rules.conventions import Conventions
from grader.rules.frontiers import Frontier, Ranked
from grader.rules.graph import StateGraph
from grader.rules.passes import Passes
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
    # The rest are mistakes.
    backwards: bool = False
    stops_on_sight: bool = False
    improves: bool = True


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
    """Empty where the goal was not reached, except that hill climbing keeps its climb."""

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(waiting[0].state for waiting in self.steps)


def frontier_for(network: Network, method: Method) -> tuple[Frontier, Sequence[str]]:
    """A new frontier, and the name of each state that it numbers."""
    graph, names = network.numbered, network.names
    if method.backwards:
        graph = _backwards(graph)
    if method.algorithm == "iterative-deepening":
        tree = graph.unfolded(MAX_STEPS)
        return Passes(tree, "fifo", limit=0), [names[end] for end in tree.states]
    search = Search(ALGORITHMS[method.algorithm], graph, CONVENTIONS[method.ties], method.width)
    frontier = search.frontiers()[0]
    if isinstance(frontier, Ranked) and not method.improves:
        frontier.reopens = False
    return frontier, names


def _backwards(graph: StateGraph) -> StateGraph:
    """The graph with the alphabet reversed."""
    return replace(
        graph,
        states=tuple(-place for place in graph.states),
        edges=tuple(steps[::-1] for steps in graph.edges),
    )


def run(network: Network, method: Method) -> SolvedRun:
    frontier, names = frontier_for(network, method)
    graph, steps, picks = frontier.graph, [], []
    path: list[int] = []
    while ranked := frontier.ranked():
        if method.stops_on_sight:
            ranked.sort(key=lambda state: state not in graph.goals)
        steps.append([Route(names[state], frontier.g[state], graph.estimates[state]) for state in ranked])
        picks.append(pick := ranked[0])
        if pick in graph.goals or method.algorithm == "hill-climbing":
            path = frontier.path_to(pick)
        if pick in graph.goals:
            break
        if len(steps) > MAX_STEPS:
            raise Unsuitable(f"the search takes more than {MAX_STEPS} steps; use a smaller graph")
        frontier.expand(pick)
    return SolvedRun(steps, picks, tuple(names[state] for state in path))
