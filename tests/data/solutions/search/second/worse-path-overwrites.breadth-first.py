"""Marks on expansion, and sets the parent of any unmarked successor."""

from collections import deque


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def breadth_first(problem):
    parent = {problem.start: None}
    line = deque([problem.start])
    done = set()
    while line:
        node = line.popleft()
        if problem.is_goal(node):
            return backtrack(parent, node)
        done.add(node)
        for other, _ in problem.successors(node):
            if other not in done:
                parent[other] = node
            if other not in done and other not in line:
                line.append(other)
    return None
