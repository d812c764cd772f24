"""Weights the estimate by 1.5."""


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def a_star(problem, heuristic):
    g, parent = {problem.start: 0}, {problem.start: None}
    open_set = {problem.start}
    while open_set:
        node = min(open_set, key=lambda n: (g[n] + 1.5 * heuristic(n), n))
        if problem.is_goal(node):
            return backtrack(parent, node)
        open_set.remove(node)
        for other, cost in problem.successors(node):
            if other not in g or g[node] + cost < g[other]:
                g[other], parent[other] = g[node] + cost, node
                open_set.add(other)
    return None
