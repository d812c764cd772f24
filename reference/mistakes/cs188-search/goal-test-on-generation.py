"""The search stops on first seeing a goal."""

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
            if problem.isGoalState(child):
                return [*paths[state], action]
            if cost < costs.get(child, cost + 1):
                costs[child], paths[child] = cost, [*paths[state], action]
                frontier.update(child, priority(child, cost))
    return []
