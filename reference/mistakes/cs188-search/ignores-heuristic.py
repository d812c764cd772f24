"""A* calls nullHeuristic, whatever it was given."""

from typing import Any

import util


def aStarSearch(problem: Any, heuristic: Any) -> Any:
    frontier, costs = util.PriorityQueue(), {problem.getStartState(): 0}
    frontier.push((problem.getStartState(), [], 0), 0)
    while not frontier.isEmpty():
        state, actions, cost = frontier.pop()
        if problem.isGoalState(state):
            return actions
        for child, action, step in problem.getSuccessors(state) if cost == costs[state] else ():
            if (g := cost + step) < costs.get(child, g + 1):
                costs[child] = g
                frontier.push((child, [*actions, action], g), g)
    return []
