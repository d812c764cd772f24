"""Breadth-first search takes its states from a stack."""

from typing import Any


def breadthFirstSearch(problem: Any) -> Any:
    frontier: list[Any] = [(problem.getStartState(), [])]
    expanded = set()
    while frontier:
        state, actions = frontier.pop()
        if problem.isGoalState(state):
            return actions
        if state not in expanded:
            expanded.add(state)
            frontier += [(child, [*actions, action]) for child, action, _ in problem.getSuccessors(state)]
    return []
