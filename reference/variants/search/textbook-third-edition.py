"""Node objects, an explored set, frontier membership tests, and a "cutoff" result."""

import heapq
import sys
from collections import deque
from collections.abc import Callable
from typing import Any


class Node:
    def __init__(self, state: Any, parent: "Node | None" = None, step: float = 0) -> None:
        self.state = state
        self.parent = parent
        self.path_cost: float = step + (parent.path_cost if parent else 0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and other.state == self.state

    def __hash__(self) -> int:
        return hash(self.state)

    def __lt__(self, other: "Node") -> bool:
        return bool(self.state < other.state)

    def expand(self, problem: Any) -> list["Node"]:
        return [Node(state, self, step) for state, step in problem.successors(self.state)]

    def solution(self) -> list[Any]:
        return [*(self.parent.solution() if self.parent else []), self.state]


def depth_first(problem: Any) -> Any:
    frontier, explored = [Node(problem.start)], set()
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node.solution()
        explored.add(node)
        frontier.extend(
            child for child in node.expand(problem) if child not in explored and child not in frontier
        )
    return None


def breadth_first(problem: Any) -> Any:
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root.solution()
    frontier, explored = deque([root]), set()
    while frontier:
        explored.add(node := frontier.popleft())
        for child in node.expand(problem):
            if child in explored or child in frontier:
                continue
            if problem.is_goal(child.state):
                return child.solution()
            frontier.append(child)
    return None


def recursive_dls(node: Node, problem: Any, limit: int) -> Any:
    if problem.is_goal(node.state):
        return node.solution()
    if limit == 0:
        return "cutoff"
    outcome = None
    for child in node.expand(problem):
        if child.state not in node.solution():
            result = recursive_dls(child, problem, limit - 1)
            if isinstance(result, list):
                return result
            outcome = outcome or result
    return outcome


def iterative_deepening(problem: Any) -> Any:
    results = (recursive_dls(Node(problem.start), problem, limit) for limit in range(sys.maxsize))
    return next(result for result in results if result != "cutoff")


def best_first_graph_search(problem: Any, f: Callable[[Node], float]) -> Any:
    root = Node(problem.start)
    frontier = [(f(root), root)]
    explored: dict[Node, float] = {}
    while frontier:
        value, node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node.solution()
        explored[node] = value
        for child in node.expand(problem):
            rival = next((entry for entry in frontier if entry[1] == child), None)
            if rival is None:
                if child not in explored or f(child) < explored[child]:
                    heapq.heappush(frontier, (f(child), child))
            elif f(child) < rival[0]:
                frontier.remove(rival)
                frontier.append((f(child), child))
                heapq.heapify(frontier)
    return None


def uniform_cost(problem: Any) -> Any:
    return best_first_graph_search(problem, lambda node: node.path_cost)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return best_first_graph_search(problem, lambda node: heuristic(node.state))


def a_star(problem: Any, heuristic: Any) -> Any:
    return best_first_graph_search(problem, lambda node: node.path_cost + heuristic(node.state))
