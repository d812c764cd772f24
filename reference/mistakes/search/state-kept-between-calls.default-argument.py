"""The generated states are kept in a default argument, so a search skips those of earlier searches."""

import heapq
import itertools
from collections.abc import Callable

from searchlab.protocols import Heuristic, Path, Problem, S


def depth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: -len(path))


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: len(path))


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost, improve=True)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: heuristic(path[-1]))


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost + heuristic(path[-1]), improve=True)


def _search(
    problem: Problem[S],
    priority: Callable[[Path[S], float], float],
    improve: bool = False,
    costs: dict[object, float] = {},  # noqa: B006 (the mistake)
) -> Path[S] | None:
    arrivals = itertools.count()
    costs[problem.start] = 0.0
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    while frontier:
        _, _, cost, path = heapq.heappop(frontier)
        if cost > costs[path[-1]]:
            continue
        if problem.is_goal(path[-1]):
            return path
        for child, step in problem.successors(path[-1]):
            if child not in costs or (improve and cost + step < costs[child]):
                costs[child], longer = cost + step, [*path, child]
                heapq.heappush(frontier, (priority(longer, cost + step), next(arrivals), cost + step, longer))
    return None
