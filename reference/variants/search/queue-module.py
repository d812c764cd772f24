"""The frontiers are queue.LifoQueue, queue.Queue and queue.PriorityQueue."""

import queue
from typing import Any


def drain(problem: Any, frontier: queue.Queue[Any], priority: Any = None, revisit: bool = False) -> Any:
    frontier.put((0, 0, [problem.start]))
    visited: dict[Any, float] = {}
    while not frontier.empty():
        _, cost, path = frontier.get()
        node = path[-1]
        if problem.is_goal(node):
            return path
        if node in visited and not (revisit and cost < visited[node]):
            continue
        visited[node] = cost
        for child, step in problem.successors(node):
            if revisit or child not in visited:
                frontier.put((priority(child, cost + step) if priority else 0, cost + step, [*path, child]))
    return None


def depth_first(problem: Any) -> Any:
    return drain(problem, queue.LifoQueue())


def breadth_first(problem: Any) -> Any:
    return drain(problem, queue.Queue())


def iterative_deepening(problem: Any) -> Any:
    frontier: queue.LifoQueue[list[Any]] = queue.LifoQueue()
    limit, left_over = -1, 1
    while left_over or not frontier.empty():
        if frontier.empty():
            limit, left_over = limit + 1, 0
            frontier.put([problem.start])
        path = frontier.get()
        if problem.is_goal(path[-1]):
            return path
        if len(path) - 1 >= limit:
            left_over += 1
            continue
        for child, _ in problem.successors(path[-1]):
            if child not in path:
                frontier.put([*path, child])
    return None


def uniform_cost(problem: Any) -> Any:
    return drain(problem, queue.PriorityQueue(), lambda node, cost: cost)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return drain(problem, queue.PriorityQueue(), lambda node, cost: heuristic(node))


def a_star(problem: Any, heuristic: Any) -> Any:
    return drain(problem, queue.PriorityQueue(), lambda node, cost: cost + heuristic(node), revisit=True)
