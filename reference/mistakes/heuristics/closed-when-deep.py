"""Once you have met a state deep down, you do not try it again when it turns up nearer to the start.

Hint: With more steps left, could that state lead further than it did? Which states is it safe to skip?
"""

from typing import Any


def depth_limited(problem: Any, limit: int) -> Any:
    stack, seen = [[problem.start]], set()
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if len(path) <= limit and path[-1] not in seen:
            seen.add(path[-1])
            stack += [[*path, child] for child, _ in problem.successors(path[-1])]
    return None
