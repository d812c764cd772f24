"""Your search never draws from the `rng` that it is handed.

Hint: What decides which waiting state comes next? The `random` module is not the same generator.
"""

from typing import Any


def nondeterministic_search(problem: Any, rng: Any) -> Any:
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        ways = {child: [*path, child] for child, _ in problem.successors(path[-1]) if child not in seen}
        seen.update(ways)
        paths += ways.values()
    return None
