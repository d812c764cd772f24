"""Greedy search forgets its frontier at each step."""


def greedy_best_first(problem, heuristic):
    routes, seen = [[problem.start]], {problem.start}
    while routes:
        routes.sort(key=lambda route: heuristic(route[-1]))
        route, routes = routes[0], []
        if problem.is_goal(route[-1]):
            return route
        for other, _ in problem.successors(route[-1]):
            if other not in seen:
                seen.add(other)
                routes.append([*route, other])
    return None
