"""Your IDA* accepts a goal whose f is beyond the bound, so a cheaper path may be missed.

Hint: Which do you test first: the bound, or the goal?
"""

import math
from typing import Any


def ida_star(problem: Any, heuristic: Any) -> Any:
    bound = heuristic(problem.start)
    while bound < math.inf:
        stack, beyond = [([problem.start], 0)], math.inf
        while stack:
            path, cost = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if (f := cost + heuristic(path[-1])) > bound:
                beyond = min(beyond, f)
            else:
                stack += [
                    ([*path, to], cost + step) for to, step in problem.successors(path[-1]) if to not in path
                ]
        bound = beyond
    return None
