"""The one run that each algorithm makes under a stated tie-break."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

from grader.questions.graphs.network import Network
from grader.questions.question import Unsuitable

Algorithm = Literal[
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
MAX_STEPS = 400


@dataclass(frozen=True)
class Method:
    algorithm: Algorithm
    ties: Ties = "alphabetical"
    width: int = 2
    """Of a beam."""
    # The rest are mistakes.
    backwards: bool = False
    stops_on_sight: bool = False
    improves: bool = True


@dataclass(frozen=True, slots=True)
class Route:
    """A waiting state, and how it was reached."""

    path: tuple[str, ...]
    g: int
    h: int

    @property
    def state(self) -> str:
        return self.path[-1]


@dataclass(frozen=True)
class Run:
    steps: list[list[Route]]
    """What was waiting at each step, with the pick first."""
    path: tuple[str, ...]
    """Empty where the goal was not reached, except that hill climbing keeps its climb."""

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(waiting[0].state for waiting in self.steps)


PRIORITIES: dict[Algorithm, Callable[[Route], int]] = {
    "depth-first": lambda route: -len(route.path),
    "breadth-first": lambda route: len(route.path),
    "uniform-cost": lambda route: route.g,
    "greedy": lambda route: route.h,
    "a-star": lambda route: route.g + route.h,
    "hill-climbing": lambda route: route.h,
    "beam": lambda route: route.h,
}


def run(network: Network, method: Method) -> Run:
    search = {"iterative-deepening": _deepening, "hill-climbing": _climb, "beam": _beam}
    start = Route((network.start,), 0, network.estimate(network.start))
    steps: list[list[Route]] = []
    for waiting in search.get(method.algorithm, _best_first)(network, method, start):
        steps.append(waiting)
        if waiting[0].state == network.goal:
            return Run(steps, waiting[0].path)
        if len(steps) > MAX_STEPS:
            raise Unsuitable(f"the search takes more than {MAX_STEPS} steps; use a smaller graph")
    return Run(steps, steps[-1][0].path if method.algorithm == "hill-climbing" else ())


def _onward(network: Network, method: Method, route: Route) -> list[Route]:
    routes = [
        Route((*route.path, state), route.g + cost, network.estimate(state))
        for state, cost in network.successors[route.state].items()
    ]
    return routes[::-1] if method.backwards else routes


def _ranked(routes: list[Route], method: Method) -> list[Route]:
    """`routes` are oldest first, and sorting is stable."""
    if method.ties == "alphabetical":
        routes = sorted(routes, key=lambda route: route.state.lower(), reverse=method.backwards)
    return sorted(routes, key=PRIORITIES[method.algorithm])


def _best_first(network: Network, method: Method, start: Route) -> Iterator[list[Route]]:
    waiting, reached = {start.state: start}, {start.state: start}
    while waiting:
        ranked = _ranked(list(waiting.values()), method)
        if method.stops_on_sight:
            ranked.sort(key=lambda route: route.state != network.goal)
        yield ranked
        for route in _onward(network, method, waiting.pop(ranked[0].state)):
            known = reached.get(route.state)
            if known is None or _replaces(route, known, route.state in waiting, method):
                waiting.pop(route.state, None)  # so that it joins the back of the queue
                waiting[route.state] = reached[route.state] = route


def _replaces(route: Route, known: Route, is_waiting: bool, method: Method) -> bool:
    if method.algorithm == "depth-first":
        return is_waiting
    return method.algorithm in ("uniform-cost", "a-star") and method.improves and route.g < known.g


def _deepening(network: Network, method: Method, start: Route) -> Iterator[list[Route]]:
    for limit in count():
        stack, cut_off = [start], False
        while stack:
            yield stack
            route, *stack = stack
            deeper = [each for each in _onward(network, method, route) if each.state not in route.path]
            if len(route.path) <= limit:
                stack = deeper + stack
            else:
                cut_off = cut_off or bool(deeper)
        if not cut_off:
            return


def _climb(network: Network, method: Method, start: Route) -> Iterator[list[Route]]:
    waiting = [start]
    while True:
        yield waiting
        here, waiting = waiting[0], _ranked(_onward(network, method, waiting[0]), method)
        if not waiting or waiting[0].h >= here.h:
            return


def _beam(network: Network, method: Method, start: Route) -> Iterator[list[Route]]:
    beam, kept = [start], {start.state}
    while beam:
        candidates: dict[str, Route] = {}
        for place, route in enumerate(beam):
            yield beam[place:]
            for onward in _onward(network, method, route):
                if onward.state not in kept:
                    candidates.setdefault(onward.state, onward)
        beam = _ranked(list(candidates.values()), method)[: method.width]
        kept.update(route.state for route in beam)
