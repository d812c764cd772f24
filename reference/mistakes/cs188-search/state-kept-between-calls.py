"""The visited set is made once, at the top level."""

from typing import Any

expanded: set[Any] = set()


def graphSearch(problem: Any, frontier: Any) -> Any:

    frontier.push((problem.getStartState(), []))
    while not frontier.isEmpty():
        state, actions = frontier.pop()
        if problem.isGoalState(state):
            return actions
        if state not in expanded:
            expanded.add(state)
            for child, action, _ in problem.getSuccessors(state):
                frontier.push((child, [*actions, action]))
    return []
