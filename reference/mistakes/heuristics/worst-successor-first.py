"""Your hill climbing tries the successor with the greatest h first.

Hint: If you push the successors in rising order of h, which of them is on top?
"""

from typing import Any


def hill_climbing(problem: Any, heuristic: Any) -> Any:
    stack, expanded = [[problem.start]], set()
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in expanded:
            expanded.add(path[-1])
            ways = [child for child, _ in problem.successors(path[-1])]
            stack += [[*path, child] for child in sorted(ways, key=heuristic)]
    return None
