"""Four ways to find a path. Replace each `raise NotImplementedError` with your code.

A problem offers:

    problem.getStartState()             the state to start from
    problem.isGoalState(state)          whether a state is a goal
    problem.getSuccessors(state)        a list of (next state, action, step cost)
    problem.getCostOfActions(actions)   what a list of actions from the start costs

Each function returns the list of actions that leads from the start to a goal. `import util` gives you
`Stack`, `Queue` and `PriorityQueue`.
"""

from collections.abc import Callable
from typing import Any


def depthFirstSearch(problem: Any) -> list[str]:
    """Go on from the deepest state that has a successor waiting."""
    raise NotImplementedError


def breadthFirstSearch(problem: Any) -> list[str]:
    """Find a path of fewest actions."""
    raise NotImplementedError


def uniformCostSearch(problem: Any) -> list[str]:
    """Find a cheapest path, by expanding the waiting state that was cheapest to reach."""
    raise NotImplementedError


def nullHeuristic(state: Any, problem: Any = None) -> float:
    """The estimate that knows nothing."""
    return 0


def aStarSearch(problem: Any, heuristic: Callable[[Any, Any], float] = nullHeuristic) -> list[str]:
    """Find a cheapest path. `heuristic(state, problem)` estimates the cost from a state to a goal."""
    raise NotImplementedError
