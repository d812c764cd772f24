"""Nothing remembers which states were expanded, so they are expanded again and again."""

import heapq
import itertools
from collections.abc import Callable

from searchlab.protocols import Heuristic, Path, Problem, S


def depth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: -len(path))


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: len(path))


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: heuristic(path[-1]))


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost + heuristic(path[-1]))


def _search(problem: Problem[S], priority: Callable[[Path[S], float], float]) -> Path[S] | None:
    arrivals = itertools.count()
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    while frontier:
        _, _, cost, path = heapq.heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, step in problem.successors(state):
            longer = [*path, child]
            heapq.heappush(frontier, (priority(longer, cost + step), next(arrivals), cost + step, longer))
    return None
