"""You avoid only the states on the current path, so a dead end is searched again for each way into it.

Hint: What can you remember for the whole search?
"""

from typing import Any


def hill_climbing(problem: Any, heuristic: Any) -> Any:
    stack = [[problem.start]]
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        ways = [child for child, _ in problem.successors(path[-1]) if child not in path]
        stack += [[*path, child] for child in sorted(ways, key=heuristic, reverse=True)]
    return None
