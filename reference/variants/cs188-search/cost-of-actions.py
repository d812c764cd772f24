"""One search for all four, ordered by a function that asks the problem what each path costs. It prints."""

from typing import Any

import util
from game import Directions


def nullHeuristic(state: Any, problem: Any = None) -> int:
    return 0


def search(problem: Any, rank: Any, reopen: bool = False) -> Any:
    print("Start's successors:", problem.getSuccessors(problem.getStartState()))
    fringe = util.PriorityQueueWithFunction(rank)
    fringe.push([(problem.getStartState(), Directions.STOP, 0)])
    closed: dict[Any, float] = {}
    while not fringe.isEmpty():
        path = fringe.pop()
        state, cost = path[-1][0], problem.getCostOfActions(actionsOf(path))
        print("At", state, "for", cost)
        if problem.isGoalState(state):
            return actionsOf(path)
        if state not in closed or (reopen and cost < closed[state]):
            closed[state] = cost
            for successor in problem.getSuccessors(state):
                fringe.push([*path, successor])
    return []


def actionsOf(path: Any) -> list[str]:
    return [action for _, action, _ in path if action != Directions.STOP]


def depthFirstSearch(problem: Any) -> Any:
    return search(problem, lambda path: -len(path))


def breadthFirstSearch(problem: Any) -> Any:
    return search(problem, len)


def uniformCostSearch(problem: Any) -> Any:
    return astar(problem)


def aStarSearch(problem: Any, heuristic: Any = nullHeuristic) -> Any:
    def rank(path: Any) -> Any:
        return problem.getCostOfActions(actionsOf(path)) + heuristic(path[-1][0], problem=problem)

    return search(problem, rank, reopen=True)


dfs, bfs, ucs, astar = depthFirstSearch, breadthFirstSearch, uniformCostSearch, aStarSearch
