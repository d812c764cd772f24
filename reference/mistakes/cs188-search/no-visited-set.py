"""Nothing remembers which states were expanded."""

from typing import Any


def graphSearch(problem: Any, frontier: Any) -> Any:
    frontier.push((problem.getStartState(), []))
    while not frontier.isEmpty():
        state, actions = frontier.pop()
        if problem.isGoalState(state):
            return actions
        for child, action, _ in problem.getSuccessors(state):
            frontier.push((child, [*actions, action]))
    return []
