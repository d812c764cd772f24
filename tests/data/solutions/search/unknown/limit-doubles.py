"""Iterative deepening doubles its limit in each pass."""

import itertools


def limited(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    outcome = None
    for other, _ in problem.successors(path[-1]):
        if other not in path:
            result = limited(problem, [*path, other], limit - 1)
            if isinstance(result, list):
                return result
            outcome = outcome or result
    return outcome


def iterative_deepening(problem):
    for limit in itertools.count():
        result = limited(problem, [problem.start], 2**limit)
        if result != "cutoff":
            return result
    return None
