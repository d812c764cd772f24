"""A replaced entry is taken out of `heap` as if that were a plain list."""

from typing import Any

import util


def bestFirstSearch(problem: Any, priority: Any) -> Any:
    start, frontier = problem.getStartState(), util.PriorityQueue()
    costs: dict[Any, float] = {start: 0}
    paths: dict[Any, Any] = {start: []}
    frontier.push(start, 0)
    while not frontier.isEmpty():
        if problem.isGoalState(state := frontier.pop()):
            return paths[state]
        for child, action, step in problem.getSuccessors(state):
            cost = costs[state] + step
            if cost < costs.get(child, cost + 1):
                costs[child], paths[child] = cost, [*paths[state], action]
                frontier.heap = [entry for entry in frontier.heap if entry[2] != child]
                frontier.push(child, priority(child, cost))
    return []
