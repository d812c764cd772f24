"""The same, meeting the successors in the other order."""

from typing import Any


def depth_limited(problem: Any, limit: int) -> Any:
    seen = set()

    def search(path: list[Any]) -> Any:
        if problem.is_goal(path[-1]):
            return path
        if len(path) > limit or path[-1] in seen:
            return None
        seen.add(path[-1])
        return next(filter(None, (search([*path, child]) for child, _ in problem.successors(path[-1]))), None)

    return search([problem.start])
