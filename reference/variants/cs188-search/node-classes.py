"""Nodes that are equal when their states are, so that `update` replaces a waiting one."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

import util


@dataclass(unsafe_hash=True)
class Node:
    state: Any
    parent: Any = field(default=None, compare=False)
    action: str = field(default="", compare=False)
    cost: float = field(default=0, compare=False)

    def solution(self) -> deque[str]:
        actions: deque[str] = deque()
        node = self
        while node.parent:
            actions.appendleft(node.action)
            node = node.parent
        return actions


def aStarSearch(problem: Any, heuristic: Any) -> Any:
    frontier, reached = util.PriorityQueue(), util.Counter()
    frontier.push(start := Node(problem.getStartState()), 0)
    reached[start] = 0
    while not frontier.isEmpty():
        if problem.isGoalState((node := frontier.pop()).state):
            return node.solution()
        for state, action, step in problem.getSuccessors(node.state):
            child = Node(state, node, action, node.cost + step)
            if child not in reached or child.cost < reached[child]:
                reached[child] = child.cost
                frontier.update(child, child.cost + heuristic(state, problem))
    return None


def uniformCostSearch(problem: Any) -> Any:
    return aStarSearch(problem, lambda state, problem: 0)
