"""You shuffle each state's successors, but your search is still depth-first or breadth-first.

Hint: Which of the waiting states can your code pick next, and which can it never pick?
"""

from typing import Any


def nondeterministic_search(problem: Any, rng: Any) -> Any:
    stack, seen = [[problem.start]], {problem.start}
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        ways = {child: [*path, child] for child, _ in problem.successors(path[-1]) if child not in seen}
        seen.update(ways)
        stack += rng.sample(list(ways.values()), len(ways))
    return None
