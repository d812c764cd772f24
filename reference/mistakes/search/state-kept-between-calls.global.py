"""The expanded states are kept in a global, so a search skips those of earlier searches."""

import heapq
import itertools
from collections.abc import Callable

from searchlab.protocols import Heuristic, Path, Problem, S

_expanded: dict[object, float] = {}


def depth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: -len(path))


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: len(path))


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: heuristic(path[-1]))


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost + heuristic(path[-1]), reopen=True)


def _search(
    problem: Problem[S], priority: Callable[[Path[S], float], float], reopen: bool = False
) -> Path[S] | None:
    arrivals = itertools.count()
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    while frontier:
        _, _, cost, path = heapq.heappop(frontier)
        state = path[-1]
        if state in _expanded and not (reopen and cost < _expanded[state]):
            continue
        _expanded[state] = cost
        if problem.is_goal(state):
            return path
        for child, step in problem.successors(state):
            longer = [*path, child]
            heapq.heappush(frontier, (priority(longer, cost + step), next(arrivals), cost + step, longer))
    return None
