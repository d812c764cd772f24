"""Your walk goes back to try another way when it is stuck.

Hint: A greedy walk remembers no alternatives. What should it return at a dead end?
"""

from typing import Any


def greedy_walk(problem: Any, heuristic: Any) -> Any:
    stack = [[problem.start]]
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        ways = [child for child, _ in problem.successors(path[-1]) if child not in path]
        stack += [[*path, child] for child in sorted(ways, key=heuristic, reverse=True)]
    return None
