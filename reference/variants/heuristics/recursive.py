"""Recursion wherever it fits, goals taken as soon as they are seen, and ties broken the other way."""

import math
from random import Random
from typing import Any


def greedy_walk(problem: Any, heuristic: Any, path: tuple[Any, ...] = ()) -> Any:
    path = path or (problem.start,)
    if problem.is_goal(path[-1]):
        return path
    ways = {child for child, _ in problem.successors(path[-1])} - set(path)
    best = max(ways, key=lambda child: (problem.is_goal(child), -heuristic(child), child), default=None)
    return None if best is None else greedy_walk(problem, heuristic, (*path, best))


def hill_climbing(problem: Any, heuristic: Any) -> Any:
    seen = set()

    def climb(state: Any) -> Any:
        seen.add(state)
        if problem.is_goal(state):
            return [state]
        # It asks again each time that it comes back.
        while ways := [child for child, _ in problem.successors(state) if child not in seen]:
            if rest := climb(min(ways, key=heuristic)):
                return [state, *rest]
        return None

    return climb(problem.start)


def beam_search(problem: Any, heuristic: Any, width: int) -> Any:
    seen = {problem.start}

    def descend(paths: list[list[Any]]) -> Any:
        longer = []
        for path in reversed(paths):
            for child, _ in problem.successors(path[-1]):
                if problem.is_goal(child):
                    return [*path, child]
                if child not in seen:
                    seen.add(child)
                    longer.append([*path, child])
        return descend(sorted(longer, key=lambda path: -heuristic(path[-1]))[-width:]) if longer else None

    return [problem.start] if problem.is_goal(problem.start) else descend([[problem.start]])


def nondeterministic_search(problem: Any, rng: Random) -> Any:
    """Each new path goes to a random place in the queue."""
    queue, expanded = [[problem.start]], set()
    while queue:
        path = queue.pop(0)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in expanded:
            expanded.add(path[-1])
            for child, _ in problem.successors(path[-1]):
                queue.insert(rng.randint(0, len(queue)), [*path, child])
    return None


def depth_limited(problem: Any, limit: int) -> Any:
    """It checks for no cycle, and expands the states at the limit too."""

    def search(state: Any, left: int) -> Any:
        if left < 0:
            return None
        if problem.is_goal(state):
            return [state]
        found = (search(child, left - 1) for child, _ in problem.successors(state))
        return next(([state, *rest] for rest in found if rest), None)

    return search(problem.start, limit)


def ida_star(problem: Any, heuristic: Any) -> Any:
    path = [problem.start]

    def search(g: float, bound: float) -> float | None:
        if (f := g + heuristic(path[-1])) > bound:
            return float(f)
        if problem.is_goal(path[-1]):
            return None
        least = math.inf
        for child, step in sorted(problem.successors(path[-1]), key=lambda way: way[1] + heuristic(way[0])):
            if child not in path:
                path.append(child)
                if (beyond := search(g + step, bound)) is None:
                    return None
                least = min(least, beyond)
                path.pop()
        return least

    bound: float | None = 0
    while bound is not None and bound < math.inf:
        bound = search(0, bound)
    return path if bound is None else None


def costs_from(problem: Any, state: Any, cost: float, costs: dict[Any, float]) -> dict[Any, float]:
    if cost < costs.get(state, math.inf):
        costs[state] = cost
        for child, step in problem.successors(state):
            costs_from(problem, child, cost + step, costs)
    return costs


def is_admissible(problem: Any, heuristic: Any) -> int:
    for state in costs_from(problem, problem.start, 0, {}):
        for other, cost in costs_from(problem, state, 0, {}).items():
            if problem.is_goal(other) and cost < heuristic(state):
                return 0
    return 1


def is_consistent(problem: Any, heuristic: Any) -> bool:
    return not any(
        (problem.is_goal(state) and heuristic(state))
        or any(heuristic(state) - heuristic(child) > step for child, step in problem.successors(state))
        for state in costs_from(problem, problem.start, 0, {})
    )


def dominates(problem: Any, first: Any, second: Any) -> bool:
    return bool(min(first(state) - second(state) for state in costs_from(problem, problem.start, 0, {})) >= 0)
