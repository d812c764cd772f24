"""The start's placeholder stays in the list."""

from typing import Any


def graphSearch(problem: Any, frontier: Any) -> Any:
    expanded = set()
    frontier.push((problem.getStartState(), ["Stop"]))
    while not frontier.isEmpty():
        state, actions = frontier.pop()
        if problem.isGoalState(state):
            return actions
        if state not in expanded:
            expanded.add(state)
            for child, action, _ in problem.getSuccessors(state):
                frontier.push((child, [*actions, action]))
    return []
