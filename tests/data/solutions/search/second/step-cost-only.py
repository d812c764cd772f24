"""Puts the edge's cost where the path's belongs."""

import queue


def uniform_cost(problem):
    return a_star(problem, lambda _: 0)


def a_star(problem, heuristic):
    frontier, done = queue.PriorityQueue(), {}
    frontier.put((0, 0, [problem.start]))
    while not frontier.empty():
        _, g, path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done[path[-1]] = g
            for other, cost in problem.successors(path[-1]):
                frontier.put((cost + heuristic(other), g + cost, [*path, other]))
    return None
