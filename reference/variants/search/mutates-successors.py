"""Sorts, reverses and empties the very lists that successors returns."""

import heapq
from collections import deque
from typing import Any


def depth_first(problem: Any) -> Any:
    if problem.is_goal(problem.start):
        return [problem.start]
    remaining = {problem.start: problem.successors(problem.start)}
    path = [problem.start]
    while path:
        if not remaining[path[-1]]:
            path.pop()
            continue
        state, _ = remaining[path[-1]].pop()
        if state not in remaining:
            path.append(state)
            if problem.is_goal(state):
                return path
            remaining[state] = problem.successors(state)
    return None


def breadth_first(problem: Any) -> Any:
    paths = {problem.start: [problem.start]}
    line = deque(paths)
    while line:
        state = line.pop()
        if problem.is_goal(state):
            return paths[state]
        edges = problem.successors(state)
        edges.reverse()
        edges[:] = [edge[0] for edge in edges if edge[0] not in paths]
        for child in dict.fromkeys(edges):
            paths[child] = [*paths[state], child]
            line.appendleft(child)
    return None


def iterative_deepening(problem: Any) -> Any:
    def attempt(path: list[Any], fuel: int) -> Any:
        if problem.is_goal(path[-1]):
            return path
        if fuel == 0:
            stranded.append(path)
            return None
        edges = problem.successors(path[-1])
        edges.sort(key=lambda edge: edge[1])
        while edges:
            child = edges.pop(0)[0]
            if child not in path and (found := attempt([*path, child], fuel - 1)):
                return found
        return None

    stranded: list[Any] = []
    fuel = 0
    while (found := attempt([problem.start], fuel)) is None and stranded:
        stranded.clear()
        fuel += 1
    return found


def consume(problem: Any, use_cost: bool, estimate: Any) -> Any:
    heap = [(0, 0, [problem.start])]
    lowest = {problem.start: 0}
    while heap:
        _, g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path
        edges = problem.successors(path[-1]) if g == lowest[path[-1]] else []
        while edges:
            child, cost = edges.pop()
            total = g + cost * use_cost
            if child not in lowest or total < lowest[child]:
                lowest[child] = total
                heapq.heappush(heap, (total + estimate(child), total, [*path, child]))
    return None


def uniform_cost(problem: Any) -> Any:
    return consume(problem, True, lambda state: 0)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return consume(problem, False, heuristic)


def a_star(problem: Any, heuristic: Any) -> Any:
    return consume(problem, True, heuristic)
