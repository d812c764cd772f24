"""You sort everything that is waiting, which makes it greedy best-first search.

Hint: Which states does hill climbing compare with one another?
"""

from typing import Any


def hill_climbing(problem: Any, heuristic: Any) -> Any:
    paths, seen = [[problem.start]], {problem.start}
    while paths:
        path = paths.pop()
        if problem.is_goal(path[-1]):
            return path
        ways = {child: [*path, child] for child, _ in problem.successors(path[-1]) if child not in seen}
        seen.update(ways)
        paths = sorted([*paths, *ways.values()], key=lambda each: -heuristic(each[-1]))
    return None
