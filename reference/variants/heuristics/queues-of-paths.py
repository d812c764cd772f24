"""Only searches: each keeps a list of partial paths, and tests a state as soon as it is generated."""

from random import Random
from typing import Any


def hill_climbing(problem: Any, heuristic: Any) -> Any:
    if problem.is_goal(problem.start):
        return [problem.start]
    queue, seen = [[problem.start]], [problem.start]
    while queue:
        path, new = queue.pop(0), []
        for child, _ in problem.successors(path[-1]):
            if problem.is_goal(child):
                return [*path, child]
            if child not in seen:
                seen.append(child)
                new.append([*path, child])
        queue = sorted(new, key=lambda path: (heuristic(path[-1]), path)) + queue
    return None


def beam_search(problem: Any, heuristic: Any, width: int) -> Any:
    if problem.is_goal(problem.start):
        return [problem.start]
    queue, seen = [[problem.start]], [problem.start]
    while queue:
        new = []
        for path in reversed(queue):
            for child, _ in problem.successors(path[-1]):
                if problem.is_goal(child):
                    return [*path, child]
                if child not in seen:
                    seen.append(child)
                    new.append([*path, child])
        queue = sorted(new, key=lambda path: -heuristic(path[-1]))[-width:]
    return None


def nondeterministic_search(problem: Any, rng: Random) -> Any:
    if problem.is_goal(problem.start):
        return [problem.start]
    queue, seen = [[problem.start]], [problem.start]
    while queue:
        path = queue.pop(0)
        for child, _ in problem.successors(path[-1]):
            if problem.is_goal(child):
                return [*path, child]
            if child not in seen:
                seen.append(child)
                queue.insert(rng.randint(0, len(queue)), [*path, child])
    return None


def ida_star(problem: Any, heuristic: Any) -> Any:
    if problem.is_goal(problem.start):
        return [problem.start]
    beyond = [heuristic(problem.start)]
    while beyond:
        bound, beyond, queue = min(beyond), [], [([problem.start], 0)]
        while queue:
            path, g = queue.pop()
            for child, cost in problem.successors(path[-1]):
                if child in path:
                    continue
                if (f := g + cost + heuristic(child)) > bound:
                    beyond.append(f)
                elif problem.is_goal(child):
                    return [*path, child]
                else:
                    queue.append(([*path, child], g + cost))
    return None
