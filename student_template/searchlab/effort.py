"""How much work a heuristic leaves for A*."""

import math
from functools import cache

from searchlab.protocols import Heuristic, Problem, S


def expansions(problem: Problem[S], heuristic: Heuristic[S], cost: int, most: float = math.inf) -> int:
    """The states that A* must expand however it breaks ties: those with f below the solution's `cost`.

    Step costs are whole numbers, so each estimate is rounded up. Counting stops once it passes `most`.
    """

    @cache
    def allowance(state: S) -> int:
        """A state counts if a path through states that count reaches it for less than this."""
        return cost - math.ceil(min(heuristic(state), cost) - 1e-9)

    counted: dict[S, float] = {}
    offers: list[tuple[S, float]] = [(problem.start, 0)]
    for state, g in offers:  # grows as states are counted
        if g < counted.get(state, cost) and g < allowance(state):
            counted[state] = g
            if len(counted) > most:
                break
            offers += [(successor, g + step) for successor, step in problem.successors(state)]
    return len(counted)
