"""You test whether the first heuristic is the smaller.

Hint: Of two admissible heuristics, which is nearer to the true cost?
"""

from typing import Any


def dominates(problem: Any, first: Any, second: Any) -> bool:
    states = [problem.start]
    for state in states:
        states += [child for child, _ in problem.successors(state) if child not in states]
    return all(first(state) <= second(state) for state in states)
