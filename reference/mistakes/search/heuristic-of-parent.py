"""Greedy search and A* give each successor the estimate of the state that they are expanding."""

import heapq
import itertools
import math

from searchlab.protocols import Heuristic, Path, Problem, S


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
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
                priority = heuristic(state)
                heapq.heappush(frontier, (priority, next(arrivals), [*path, child]))
    return None


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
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
        for child, step in problem.successors(state):
            if cost + step < costs.get(child, math.inf):
                costs[child] = cost + step
                priority = costs[child] + heuristic(state)
                heapq.heappush(frontier, (priority, next(arrivals), costs[child], [*path, child]))
    return None
