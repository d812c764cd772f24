"""The latest path to a waiting state replaces its parent, cost and priority, cheaper or not."""

import math

from searchlab.protocols import Heuristic, Path, Problem, S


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
            if child in waiting or cost < costs.get(child, math.inf):
                paths[child] = [*paths[state], child]
                costs[child] = cost
                waiting[child] = cost + heuristic(child)
    return None
