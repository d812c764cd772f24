"""A* is greedy best-first search: it has no g at all."""

import heapq
import itertools

from searchlab.protocols import Heuristic, Path, Problem, S


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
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
        for child, _ in problem.successors(state):
            if child not in expanded:
                priority = heuristic(child)
                heapq.heappush(frontier, (priority, next(arrivals), [*path, child]))
    return None
