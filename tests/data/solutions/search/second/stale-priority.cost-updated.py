"""Updates the tables, but pushes a state only if it is not in the heap."""

import heapq


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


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
                if all(other != queued for _, queued in heap):
                    heapq.heappush(heap, (new + heuristic(other), other))
    return None
