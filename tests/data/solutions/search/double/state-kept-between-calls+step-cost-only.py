"""The first in depth-first search, the second in uniform-cost search."""

import queue


def depth_first(problem, node=None, visited=set()):  # noqa: B006
    node = problem.start if node is None else node
    visited.add(node)
    if problem.is_goal(node):
        return [node]
    for other, _ in problem.successors(node):
        if other not in visited:
            rest = depth_first(problem, other, visited)
            if rest is not None:
                return [node, *rest]
    return None


def uniform_cost(problem):
    frontier, done = queue.PriorityQueue(), {}
    frontier.put((0, 0, [problem.start]))
    while not frontier.empty():
        _, g, path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done[path[-1]] = g
            for other, cost in problem.successors(path[-1]):
                frontier.put((cost, g + cost, [*path, other]))
    return None
