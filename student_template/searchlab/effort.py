"""How much work a heuristic leaves for A*."""

import math
from functools import cache

from searchlab.protocols import Heuristic, Problem, S


def expansions(
    problem: Problem[S], heuristic: Heuristic[S], cost: float, most: float = math.inf, rounds_up: bool = True
) -> int:
    """The states that A* must expand however it breaks ties: those with f below the solution's `cost`.

    Where step costs are whole numbers, each estimate `rounds_up`. Counting stops once it passes `most`.
    """

    @cache
    def allowance(state: S) -> float:
        """A state counts if a path through states that count reaches it for less than this."""
        estimate = min(heuristic(state), cost)
        return cost - (math.ceil(estimate - 1e-9) if rounds_up else estimate + 1e-9)

    counted: dict[S, float] = {}
    offers: list[tuple[S, float]] = [(problem.start, 0)]
    for state, g in offers:  # grows as states are counted
        if g < counted.get(state, cost) and g < allowance(state):
            counted[state] = g
            if len(counted) > most:
                break
            offers += [(successor, g + step) for successor, step in problem.successors(state)]
    return len(counted)
