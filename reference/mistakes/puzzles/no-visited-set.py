"""Breadth-first search keeps no table of the states that it has seen."""

from collections import deque

from searchlab.protocols import Path, Problem, S


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    waiting = deque([[problem.start]])
    while waiting:
        path = waiting.popleft()
        if problem.is_goal(path[-1]):
            return path
        waiting.extend([*path, successor] for successor, _ in problem.successors(path[-1]))
    return None
