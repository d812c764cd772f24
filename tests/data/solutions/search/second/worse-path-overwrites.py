"""Pushes duplicates with their costs, but shares one table of parents."""

import heapq


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def uniform_cost(problem):
    parent, closed = {problem.start: None}, set()
    heap = [(0, problem.start)]
    while heap:
        g, node = heapq.heappop(heap)
        if problem.is_goal(node):
            return backtrack(parent, node)
        if node not in closed:
            closed.add(node)
            for other, cost in problem.successors(node):
                if other not in closed:
                    parent[other] = node
                    heapq.heappush(heap, (g + cost, other))
    return None
