"""The frontier is filled with heappush but emptied with pop(0), which does not restore the heap."""

import heapq
import itertools
import math

from searchlab.protocols import Heuristic, Path, Problem, S


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda state: 0)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, heuristic)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    arrivals = itertools.count()
    frontier = [(0.0, next(arrivals), [problem.start])]
    expanded = set()
    while frontier:
        _, _, path = frontier.pop(0)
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


def _search(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    arrivals = itertools.count()
    costs = {problem.start: 0.0}
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    while frontier:
        _, _, cost, path = frontier.pop(0)
        state = path[-1]
        if cost > costs[state]:
            continue
        if problem.is_goal(state):
            return path
        for child, step in problem.successors(state):
            if cost + step < costs.get(child, math.inf):
                costs[child] = cost + step
                priority = costs[child] + heuristic(child)
                heapq.heappush(frontier, (priority, next(arrivals), costs[child], [*path, child]))
    return None
