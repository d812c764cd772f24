"""The textbook's searches, which look into `list` and `heap` to see what is waiting."""

import heapq
from typing import Any

from util import PriorityQueue, Queue, Stack


def depthFirstSearch(problem: Any) -> Any:
    return search(problem, Stack())


def breadthFirstSearch(problem: Any) -> Any:
    return search(problem, Queue())


def search(problem: Any, frontier: Any) -> Any:
    if problem.isGoalState(problem.getStartState()):
        return []
    frontier.push((problem.getStartState(), []))
    explored = []
    while len(frontier.list) > 0:
        state, path = frontier.pop()
        explored.append(state)
        for child, action, _ in problem.getSuccessors(state):
            if child not in explored and child not in (entry[0] for entry in frontier.list):
                if problem.isGoalState(child):
                    return [*path, action]
                frontier.push((child, [*path, action]))
    return None


def uniformCostSearch(problem: Any) -> Any:
    frontier = PriorityQueue()
    frontier.push((problem.getStartState(), []), 0)
    explored = []
    while frontier.heap:
        cost = frontier.heap[0][0]
        state, path = frontier.pop()
        if problem.isGoalState(state):
            return path
        explored.append(state)
        for child, action, step in problem.getSuccessors(state):
            rivals = [entry for entry in frontier.heap if entry[2][0] == child]
            if rivals and rivals[0][0] > cost + step:
                frontier.heap.remove(rivals.pop())
                heapq.heapify(frontier.heap)
            if not rivals and child not in explored:
                frontier.push((child, [*path, action]), cost + step)
    return None
