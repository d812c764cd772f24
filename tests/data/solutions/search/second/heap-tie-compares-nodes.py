"""Nodes are dictionaries."""

from queue import PriorityQueue


def uniform_cost(problem):
    waiting, done = PriorityQueue(), set()
    waiting.put((0, {"path": [problem.start]}))
    while not waiting.empty():
        cost, node = waiting.get()
        if problem.is_goal(last := node["path"][-1]):
            return node["path"]
        if last not in done:
            done.add(last)
            for state, step in problem.successors(last):
                waiting.put((cost + step, {"path": [*node["path"], state]}))
    return None
