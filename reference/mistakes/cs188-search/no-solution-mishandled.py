"""When there is no path, your code does not end by returning [] or None.

Hint: What does your loop do once the frontier is empty?
"""

from typing import Any


def graphSearch(problem: Any, frontier: Any) -> Any:
    expanded = set()
    frontier.push((problem.getStartState(), []))
    while True:
        state, actions = frontier.pop()
        if problem.isGoalState(state):
            return actions
        if state not in expanded:
            expanded.add(state)
            for child, action, _ in problem.getSuccessors(state):
                frontier.push((child, [*actions, action]))
