"""Takes a cost of 0 to mean that there is no edge."""

import heapq
import math


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def uniform_cost(problem):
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
            if cost and new < g.get(other, math.inf):
                g[other], parent[other] = new, node
                closed.discard(other)
                heapq.heappush(heap, (new, other))
    return None
