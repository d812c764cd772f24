"""The first in breadth-first search, the second in A*."""

import queue


def breadth_first(problem):
    routes = [(problem.start,)]
    for route in routes:
        if problem.is_goal(route[-1]):
            return list(route)
        routes.extend([(*route, other) for other, _ in problem.successors(route[-1])])
    return None


def a_star(problem, heuristic):
    frontier, done = queue.PriorityQueue(), {}
    frontier.put((heuristic(problem.start), [problem.start]))
    while not frontier.empty():
        g, path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done[path[-1]] = g
            for other, cost in problem.successors(path[-1]):
                frontier.put((g + cost + heuristic(other), [*path, other]))
    return None
