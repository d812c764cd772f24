"""The first in uniform-cost search, the second in A*."""


def backtrack(parent, node):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def uniform_cost(problem):
    g, parent = {problem.start: 0}, {problem.start: None}
    open_set = {problem.start}
    while open_set:
        node = min(open_set, key=lambda n: (g[n], n))
        if problem.is_goal(node):
            return backtrack(parent, node)
        open_set.remove(node)
        for other, cost in problem.successors(node):
            if other not in g or g[node] + cost < g[other]:
                g[other], parent[other] = g[node] + cost, node
                if problem.is_goal(other):
                    return backtrack(parent, other)
                open_set.add(other)
    return None


def a_star(problem, heuristic):
    routes, seen = [[problem.start]], {problem.start}
    while routes:
        routes.sort(key=lambda route: heuristic(route[-1]))
        route = routes.pop(0)
        if problem.is_goal(route[-1]):
            return route
        for other, _ in problem.successors(route[-1]):
            if other not in seen:
                seen.add(other)
                routes.append([*route, other])
    return None
