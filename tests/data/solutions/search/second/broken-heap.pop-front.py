"""Takes the heap's first item off with a slice."""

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
        node, heap = heap[0][1], heap[1:]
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
