"""The first path to a state is kept."""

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
            if child not in costs:
                costs[child], paths[child] = cost, [*paths[state], action]
                frontier.push(child, priority(child, cost))
    return []
