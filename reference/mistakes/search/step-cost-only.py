"""Uniform-cost search and A* take the cost of the last step for the cost of the path."""

import heapq
import itertools

from searchlab.protocols import Heuristic, Path, Problem, S


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda state: 0)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, heuristic)


def _search(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    arrivals = itertools.count()
    frontier = [(0.0, next(arrivals), [problem.start])]
    expanded = set()
    while frontier:
        _, _, path = heapq.heappop(frontier)
        state = path[-1]
        if state in expanded:
            continue
        expanded.add(state)
        if problem.is_goal(state):
            return path
        for child, step in problem.successors(state):
            if child not in expanded:
                priority = step + heuristic(child)
                heapq.heappush(frontier, (priority, next(arrivals), [*path, child]))
    return None
