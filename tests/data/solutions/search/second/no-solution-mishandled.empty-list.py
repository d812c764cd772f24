"""Reports failure as an empty list."""


def depth_first(problem, node=None, visited=None):
    node = problem.start if node is None else node
    visited = set() if visited is None else visited
    visited.add(node)
    if problem.is_goal(node):
        return [node]
    for other, _ in problem.successors(node):
        if other not in visited:
            rest = depth_first(problem, other, visited)
            if rest:
                return [node, *rest]
    return []


def greedy_best_first(problem, heuristic):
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
    return []
