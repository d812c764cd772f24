"""The table of parents is a global."""

from collections import deque

parent = {}


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def breadth_first(problem):
    parent[problem.start] = None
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
