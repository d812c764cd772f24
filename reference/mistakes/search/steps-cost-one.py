"""A* counts steps instead of adding up their costs."""

import heapq
import itertools
import math

from searchlab.protocols import Heuristic, Path, Problem, S


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, heuristic)


def _search(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    arrivals = itertools.count()
    costs = {problem.start: 0.0}
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    while frontier:
        _, _, cost, path = heapq.heappop(frontier)
        state = path[-1]
        if cost > costs[state]:
            continue
        if problem.is_goal(state):
            return path
        for child, _ in problem.successors(state):
            if cost + 1 < costs.get(child, math.inf):
                costs[child] = cost + 1
                priority = costs[child] + heuristic(child)
                heapq.heappush(frontier, (priority, next(arrivals), costs[child], [*path, child]))
    return None
