"""Four ways to find a path. Each returns the actions from start to goal, or [] where there is no path."""

import math
from collections.abc import Callable
from typing import Any

import util

Actions = list[str]
Heuristic = Callable[[Any, Any], float]

# The same costs added in another order can differ in the last digit. That is not a cheaper path.
ROUNDING = 1e-9


def depthFirstSearch(problem: Any) -> Actions:
    """Expand the state that was generated last."""
    return graphSearch(problem, util.Stack())


def breadthFirstSearch(problem: Any) -> Actions:
    """Expand the state that was generated first."""
    return graphSearch(problem, util.Queue())


def uniformCostSearch(problem: Any) -> Actions:
    """Expand the state whose cost so far is least."""
    return bestFirstSearch(problem, priority=lambda state, cost: cost)


def nullHeuristic(state: Any, problem: Any = None) -> float:
    return 0


def aStarSearch(problem: Any, heuristic: Heuristic = nullHeuristic) -> Actions:
    """Expand the state whose cost so far plus estimate is least."""
    return bestFirstSearch(problem, priority=lambda state, cost: cost + heuristic(state, problem))


def graphSearch(problem: Any, frontier: util.Stack | util.Queue) -> Actions:
    """Expand each state once, in the order in which the frontier hands them back."""
    expanded = set()
    frontier.push((problem.getStartState(), []))
    while not frontier.isEmpty():
        state, actions = frontier.pop()
        if problem.isGoalState(state):
            return list(actions)
        if state not in expanded:
            expanded.add(state)
            for child, action, _ in problem.getSuccessors(state):
                frontier.push((child, [*actions, action]))
    return []


def bestFirstSearch(problem: Any, priority: Callable[[Any, float], float]) -> Actions:
    """Expand the state of least priority. A cheaper path to a state makes it wait again."""
    start = problem.getStartState()
    costs = {start: 0.0}
    paths: dict[Any, Actions] = {start: []}
    frontier = util.PriorityQueue()
    frontier.push(start, priority(start, 0))
    while not frontier.isEmpty():
        state = frontier.pop()
        if problem.isGoalState(state):
            return paths[state]
        for child, action, step in problem.getSuccessors(state):
            if (cost := costs[state] + step) < costs.get(child, math.inf) - ROUNDING:
                costs[child], paths[child] = cost, [*paths[state], action]
                frontier.update(child, priority(child, cost))
    return []
