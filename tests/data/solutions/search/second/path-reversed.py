"""Follows the parents and does not turn the list round."""

from collections import deque


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path


def depth_first(problem, node=None, visited=None):
    node = problem.start if node is None else node
    visited = set() if visited is None else visited
    visited.add(node)
    if problem.is_goal(node):
        return [node]
    for other, _ in problem.successors(node):
        if other not in visited:
            rest = depth_first(problem, other, visited)
            if rest is not None:
                return [*rest, node]
    return None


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


def uniform_cost(problem):
    return a_star(problem, lambda _: 0)


def a_star(problem, heuristic):
    g, parent = {problem.start: 0}, {problem.start: None}
    open_set = {problem.start}
    while open_set:
        node = min(open_set, key=lambda n: (g[n] + heuristic(n), n))
        if problem.is_goal(node):
            return backtrack(parent, node)
        open_set.remove(node)
        for other, cost in problem.successors(node):
            if other not in g or g[node] + cost < g[other]:
                g[other], parent[other] = g[node] + cost, node
                open_set.add(other)
    return None
