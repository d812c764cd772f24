"""Only the nondeterministic search: it shuffles all that is waiting, and takes a goal on sight."""

from random import Random
from typing import Any


def nondeterministic_search(problem: Any, rng: Random) -> Any:
    if problem.is_goal(problem.start):
        return [problem.start]
    paths = [[problem.start]]
    expanded = set()
    while paths:
        rng.shuffle(paths)
        path = paths.pop()
        expanded.add(path[-1])
        for child, _ in problem.successors(path[-1]):
            if problem.is_goal(child):
                return [*path, child]
            if child not in expanded:
                paths.append([*path, child])
    return None
