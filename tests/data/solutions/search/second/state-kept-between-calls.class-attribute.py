"""The closed set belongs to a class, not to its instance."""

import heapq


class Memory:
    closed = set()  # noqa: RUF012


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def uniform_cost(problem):
    g, parent = {problem.start: 0}, {problem.start: None}
    heap, closed = [(0, problem.start)], Memory().closed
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
                heapq.heappush(heap, (new, other))
    return None
