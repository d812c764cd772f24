"""A state is marked when it is pushed, and belongs to the first state that generated it."""

import heapq
import itertools
from typing import Any


def follow(came_from: dict[Any, Any], state: Any) -> list[Any]:
    path: list[Any] = []
    while state is not None:
        path.insert(0, state)
        state = came_from[state]
    return path


def blind(problem: Any, end: int) -> Any:
    todo = [problem.start]
    came_from = {problem.start: None}
    while len(todo) > 0:
        current = todo.pop(end)
        if problem.is_goal(current):
            return follow(came_from, current)
        for neighbour, _ in problem.successors(current):
            if neighbour not in came_from:
                came_from[neighbour] = current
                todo.append(neighbour)
    return None


def depth_first(problem: Any) -> Any:
    return blind(problem, -1)


def breadth_first(problem: Any) -> Any:
    return blind(problem, 0)


def iterative_deepening(problem: Any) -> Any:
    reached_before = 0
    for limit in itertools.count():
        depth = {problem.start: 0}
        came_from = {problem.start: None}
        todo = [problem.start]
        while todo:
            current = todo.pop()
            if problem.is_goal(current):
                return follow(came_from, current)
            if depth[current] == limit:
                continue
            for neighbour, _ in problem.successors(current):
                if neighbour not in depth or depth[current] + 1 < depth[neighbour]:
                    depth[neighbour] = depth[current] + 1
                    came_from[neighbour] = current
                    todo.append(neighbour)
        if len(depth) == reached_before:
            break
        reached_before = len(depth)
    return None


def uniform_cost(problem: Any) -> Any:
    return a_star(problem, lambda _: 0)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    came_from = {problem.start: None}
    todo = [(0, 0, problem.start)]
    while todo:
        current = heapq.heappop(todo)[2]
        if problem.is_goal(current):
            return follow(came_from, current)
        for neighbour, _ in problem.successors(current):
            if neighbour not in came_from:
                came_from[neighbour] = current
                heapq.heappush(todo, (heuristic(neighbour), len(came_from), neighbour))
    return None


def a_star(problem: Any, heuristic: Any) -> Any:
    came_from = {problem.start: None}
    so_far = {problem.start: 0}
    pending = {problem.start}
    todo = [(0, problem.start)]
    while pending:
        current = heapq.heappop(todo)[1]
        if current not in pending:
            continue
        pending.remove(current)
        if problem.is_goal(current):
            return follow(came_from, current)
        for neighbour, cost in problem.successors(current):
            total = so_far[current] + cost
            if neighbour not in so_far or total < so_far[neighbour]:
                so_far[neighbour], came_from[neighbour] = total, current
                pending.add(neighbour)
                heapq.heappush(todo, (total + heuristic(neighbour), neighbour))
    return None
