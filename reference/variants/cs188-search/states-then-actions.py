"""Finds the states first, without `util`, and then asks for their successors again to look up the actions."""

import heapq
from itertools import pairwise
from typing import Any


def depthFirstSearch(problem: Any) -> Any:
    seen = set()

    def visit(state: Any) -> list[Any]:
        seen.add(state)
        if problem.isGoalState(state):
            return [state]
        for child, _, _ in problem.getSuccessors(state):
            if child not in seen and (rest := visit(child)):
                return [state, *rest]
        return []

    return tuple(actionBetween(problem, *pair) for pair in pairwise(visit(problem.getStartState())))


def uniformCostSearch(problem: Any) -> Any:
    heap: list[Any] = [(0, problem.getStartState(), ())]
    done = set()
    while heap:
        cost, state, before = heapq.heappop(heap)
        if problem.isGoalState(state):
            backwards = [state, *reversed(before)]
            return reversed([actionBetween(problem, a, b) for b, a in pairwise(backwards)])
        if state not in done:
            done.add(state)
            for child, _, step in problem.getSuccessors(state):
                heapq.heappush(heap, (cost + step, child, (*before, state)))
    return []


def actionBetween(problem: Any, source: Any, target: Any) -> Any:
    return next(action for state, action, _ in problem.getSuccessors(source) if state == target)
