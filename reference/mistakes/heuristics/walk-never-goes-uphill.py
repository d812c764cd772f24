"""Your walk gives up where no successor is better than the state that it stands on.

Hint: When, exactly, does the handout say that this walk is stuck?
"""

from typing import Any


def greedy_walk(problem: Any, heuristic: Any) -> Any:
    path = [problem.start]
    while not problem.is_goal(path[-1]):
        ways = [child for child, _ in problem.successors(path[-1]) if heuristic(child) < heuristic(path[-1])]
        if not ways:
            return None
        path.append(min(ways, key=heuristic))
    return path
