"""The list holds the action into every state that was visited."""

from typing import Any


def graphSearch(problem: Any, frontier: Any) -> Any:
    visited = {}
    frontier.push((problem.getStartState(), None))
    while not frontier.isEmpty():
        state, action = frontier.pop()
        if state not in visited:
            visited[state] = action
            if problem.isGoalState(state):
                return [*visited.values()][1:]
            for child, action, _ in problem.getSuccessors(state):
                frontier.push((child, action))
    return []
