"""Uniform-cost search and A* take a replaced entry out of the heap with list.remove, and do not heapify."""

import heapq
import itertools
import math

from searchlab.protocols import Heuristic, Path, Problem, S


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda state: 0)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, heuristic)


def _search(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    arrivals = itertools.count()
    costs = {problem.start: 0.0}
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    while frontier:
        _, _, cost, path = heapq.heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, step in problem.successors(state):
            if cost + step < costs.get(child, math.inf):
                for entry in frontier:
                    if entry[-1][-1] == child:
                        frontier.remove(entry)
                        break
                costs[child] = cost + step
                priority = costs[child] + heuristic(child)
                heapq.heappush(frontier, (priority, next(arrivals), costs[child], [*path, child]))
    return None
