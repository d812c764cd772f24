"""Breadth-first and uniform-cost search treat the graph as a tree."""

import queue


def breadth_first(problem):
    routes = [(problem.start,)]
    for route in routes:
        if problem.is_goal(route[-1]):
            return list(route)
        routes.extend([(*route, other) for other, _ in problem.successors(route[-1])])
    return None


def uniform_cost(problem):
    frontier = queue.PriorityQueue()
    frontier.put((0, 0, [problem.start]))
    while not frontier.empty():
        _, g, path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        for other, cost in problem.successors(path[-1]):
            frontier.put((g + cost, g + cost, [*path, other]))
    return None
