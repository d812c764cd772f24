"""The frontiers and the nodes live in modules beside this one."""

from typing import Any

from frontiers import Frontier, Ranked, Stack
from nodes import Node


def graph_search(problem: Any, frontier: Frontier, reopen: bool = False) -> Any:
    frontier.add(Node(problem.start))
    closed: dict[Any, Node] = {}
    for node in frontier:
        if node.state in closed and not (reopen and node.cost < closed[node.state].cost):
            continue
        if problem.is_goal(node.state):
            return node.path()
        closed[node.state] = node
        for child in node.children(problem):
            frontier.add(child)
    return None


def depth_first(problem: Any) -> Any:
    return graph_search(problem, Stack())


def breadth_first(problem: Any) -> Any:
    return graph_search(problem, Frontier())


def iterative_deepening(problem: Any) -> Any:
    limit, edge = 0, 1
    while edge:
        frontier, edge = Stack(), 0
        frontier.add(Node(problem.start))
        for node in frontier:
            if problem.is_goal(node.state):
                return node.path()
            if len(node.before) == limit:
                edge += 1
                continue
            for child in node.children(problem):
                frontier.add(child)
        limit += 1
    return None


def uniform_cost(problem: Any) -> Any:
    return graph_search(problem, Ranked(lambda node: node.cost))


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return graph_search(problem, Ranked(lambda node: heuristic(node.state)))


def a_star(problem: Any, heuristic: Any) -> Any:
    return graph_search(problem, Ranked(lambda node: node.cost + heuristic(node.state)), reopen=True)
