"""Looks up the goal's parent before checking for the start."""

from collections import deque


def backtrack(parent, node):
    path = [node, parent[node]]
    while parent[path[-1]] is not None:
        path.append(parent[path[-1]])
    return path[::-1]


def breadth_first(problem):
    parent = {problem.start: None}
    line = deque([problem.start])
    while line:
        node = line.popleft()
        if problem.is_goal(node):
            return backtrack(parent, node)
        for other, _ in problem.successors(node):
            if other not in parent:
                parent[other] = node
                line.append(other)
    return None
