"""Takes the popped priority for the cost so far."""

import queue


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
