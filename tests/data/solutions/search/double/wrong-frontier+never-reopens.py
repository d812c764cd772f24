"""The first in depth-first search, the second in A*."""

import heapq
import math
from collections import deque


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def depth_first(problem):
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
            if other not in closed and new < g.get(other, math.inf):
                g[other], parent[other] = new, node
                heapq.heappush(heap, (new + heuristic(other), other))
    return None
