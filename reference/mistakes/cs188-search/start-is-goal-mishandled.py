"""The start is never taken for a goal."""

from typing import Any


def graphSearch(problem: Any, frontier: Any) -> Any:
    expanded = set()
    frontier.push((problem.getStartState(), []))
    while not frontier.isEmpty():
        state, actions = frontier.pop()
        if actions and problem.isGoalState(state):
            return actions
        if state not in expanded:
            expanded.add(state)
            for child, action, _ in problem.getSuccessors(state):
                frontier.push((child, [*actions, action]))
    return None
