"""How much work a heuristic leaves for A*."""

import heapq
import math

from searchlab.protocols import Heuristic, Problem, S


def expansions(problem: Problem[S], heuristic: Heuristic[S], cost: int, most: float = math.inf) -> int:
    """The states that A* must expand however it breaks ties: those with f below the solution's `cost`.

    Step costs are whole numbers, so each estimate is rounded up. Counting stops once it passes `most`.
    """
    estimates: dict[S, float] = {}
    costs: dict[S, float] = {}
    waiting: list[tuple[float, int, float, S]] = []
    expanded: set[S] = set()

    def reach(state: S, g: float) -> None:
        if g < costs.get(state, cost):
            costs[state] = g
            if state not in estimates:
                estimates[state] = math.ceil(min(heuristic(state), cost) - 1e-9)
            if (f := g + estimates[state]) < cost:
                heapq.heappush(waiting, (f, len(estimates), g, state))

    reach(problem.start, 0)
    while waiting and len(expanded) <= most:
        _, _, g, state = heapq.heappop(waiting)
        if g == costs[state]:
            expanded.add(state)
            for successor, step in problem.successors(state):
                reach(successor, g + step)
    return len(expanded)
