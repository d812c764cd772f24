"""Your search stops one step short of the limit.

Hint: How many states are there on a path of `limit` steps?
"""

from typing import Any


def depth_limited(problem: Any, limit: int) -> Any:
    stack = [[problem.start]]
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if len(path) < limit:
            stack += [[*path, child] for child, _ in problem.successors(path[-1]) if child not in path]
    return None
