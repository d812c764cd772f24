"""The latest path to a waiting state replaces its parent, better or not."""

import math
from collections import deque

from searchlab.protocols import Heuristic, Path, Problem, S


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    paths = {problem.start: [problem.start]}
    queue = deque([problem.start])
    expanded = set()
    while queue:
        state = queue.popleft()
        if state in expanded:
            continue
        expanded.add(state)
        if problem.is_goal(state):
            return paths[state]
        for child, _ in problem.successors(state):
            if child not in expanded:
                paths[child] = [*paths[state], child]
                queue.append(child)
    return None


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda state: 0)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, heuristic)


def _search(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    costs = {problem.start: 0.0}
    paths = {problem.start: [problem.start]}
    waiting = {problem.start: 0.0}
    while waiting:
        state = min(waiting, key=waiting.__getitem__)
        del waiting[state]
        if problem.is_goal(state):
            return paths[state]
        for child, step in problem.successors(state):
            cost = costs[state] + step
            if cost < costs.get(child, math.inf):
                costs[child] = cost
                waiting[child] = cost + heuristic(child)
            if child in waiting:
                paths[child] = [*paths[state], child]
    return None
