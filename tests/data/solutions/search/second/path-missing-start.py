"""Stops following the parents one state early."""

import heapq
from collections import deque


def backtrack(parent, node):
    path = []
    while parent[node] is not None:
        path.append(node)
        node = parent[node]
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


def uniform_cost(problem):
    return a_star(problem, lambda _: 0)


def a_star(problem, heuristic):
    g, parent = {problem.start: 0}, {problem.start: None}
    heap, closed = [(0, problem.start)], set()
    while heap:
        _, node = heapq.heappop(heap)
        if node in closed:
            continue
        if problem.is_goal(node):
            return backtrack(parent, node)
        closed.add(node)
        for other, cost in problem.successors(node):
            new = g[node] + cost
            if other not in g or new < g[other]:
                g[other], parent[other] = new, node
                closed.discard(other)
                heapq.heappush(heap, (new + heuristic(other), other))
    return None
