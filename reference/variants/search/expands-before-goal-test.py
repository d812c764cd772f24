"""Asks for successors before testing for the goal, and so also expands at the depth limit."""

import heapq
import itertools
from collections.abc import Callable
from typing import Any, NamedTuple


class Visit(NamedTuple):
    order: tuple[float, int]
    g: float
    path: tuple[Any, ...]


def traverse(
    problem: Any, measure: Callable[[float, tuple[Any, ...]], float], reopening: bool = False
) -> Any:
    pending = [Visit((0, 0), 0, (problem.start,))]
    visits: dict[Any, Visit] = {}
    serials = itertools.count(1)
    while pending:
        visit = heapq.heappop(pending)
        state = visit.path[-1]
        earlier = visits.get(state)
        if earlier is None or (reopening and visit.g < earlier.g):
            visits[state] = visit
            for child, cost in problem.successors(state):
                path = (*visit.path, child)
                heapq.heappush(
                    pending, Visit((measure(visit.g + cost, path), next(serials)), visit.g + cost, path)
                )
            if problem.is_goal(state):
                return list(visit.path)
    return None


def depth_first(problem: Any) -> Any:
    return traverse(problem, lambda g, path: -len(path))


def breadth_first(problem: Any) -> Any:
    return traverse(problem, lambda g, path: len(path))


def iterative_deepening(problem: Any) -> Any:
    limit, more_below = 0, True
    while more_below:
        pending, more_below = [[problem.start]], False
        while pending:
            path = pending.pop()
            below = [[*path, child] for child, _ in problem.successors(path[-1]) if child not in path]
            if problem.is_goal(path[-1]):
                return path
            if len(path) <= limit:
                pending.extend(reversed(below))
            elif below:
                more_below = True
        limit += 1
    return None


def uniform_cost(problem: Any) -> Any:
    return traverse(problem, lambda g, path: g)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return traverse(problem, lambda g, path: heuristic(path[-1]))


def a_star(problem: Any, heuristic: Any) -> Any:
    return traverse(problem, lambda g, path: g + heuristic(path[-1]), reopening=True)
