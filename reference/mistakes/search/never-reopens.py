"""A* never expands a state again, even after finding a cheaper path to it."""

import heapq
import itertools

from searchlab.protocols import Heuristic, Path, Problem, S


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    arrivals = itertools.count()
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    expanded = set()
    while frontier:
        _, _, cost, path = heapq.heappop(frontier)
        state = path[-1]
        if state in expanded:
            continue
        expanded.add(state)
        if problem.is_goal(state):
            return path
        for child, step in problem.successors(state):
            if child not in expanded:
                priority = cost + step + heuristic(child)
                heapq.heappush(frontier, (priority, next(arrivals), cost + step, [*path, child]))
    return None
