"""You keep `width` successors of each state, so your beam grows from level to level.

Hint: When do you cut the list down: after each expansion, or after the whole level?
"""

from typing import Any


def beam_search(problem: Any, heuristic: Any, width: int) -> Any:
    paths, kept = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        ways = [child for child, _ in problem.successors(path[-1]) if child not in kept]
        for child in sorted(ways, key=heuristic)[:width]:
            kept.add(child)
            paths.append([*path, child])
    return None
