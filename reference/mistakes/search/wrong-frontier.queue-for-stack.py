"""Depth-first search takes the oldest state in its frontier, not the newest."""

from collections import deque

from searchlab.protocols import Path, Problem, S


def depth_first(problem: Problem[S]) -> Path[S] | None:
    frontier = deque([[problem.start]])
    expanded = set()
    while frontier:
        path = frontier.popleft()
        if path[-1] in expanded:
            continue
        expanded.add(path[-1])
        if problem.is_goal(path[-1]):
            return path
        frontier.extend([*path, child] for child, _ in problem.successors(path[-1]))
    return None
