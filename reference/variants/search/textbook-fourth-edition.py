"""Node objects and a table of reached states; stale entries are expanded and cycles checked on the path."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Node:
    state: Any
    parent: "Node | None" = None
    path_cost: float = 0
    depth: int = 0

    def __lt__(self, other: "Node") -> bool:
        return self.path_cost < other.path_cost


FAILURE, CUTOFF = Node("failure"), Node("cutoff")


def expand(problem: Any, node: Node) -> Iterator[Node]:
    for state, cost in problem.successors(node.state):
        yield Node(state, node, node.path_cost + cost, node.depth + 1)


def ancestry(node: Node | None) -> Iterator[Any]:
    while node is not None:
        yield node.state
        node = node.parent


def answer(node: Node) -> list[Any] | None:
    return None if node is FAILURE else list(ancestry(node))[::-1]


def best_first_search(problem: Any, f: Callable[[Node], float]) -> Node:
    reached = {problem.start: Node(problem.start)}
    frontier = [(f(node), node) for node in reached.values()]
    while frontier:
        _, node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node
        for child in expand(problem, node):
            if child.state not in reached or f(child) < f(reached[child.state]):
                reached[child.state] = child
                heapq.heappush(frontier, (f(child), child))
    return FAILURE


def depth_limited_search(problem: Any, limit: int) -> Node:
    frontier, result = [Node(problem.start)], FAILURE
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        if node.depth > limit:
            result = CUTOFF
        elif node.state not in ancestry(node.parent):
            frontier.extend(expand(problem, node))
    return result


def depth_first(problem: Any) -> Any:
    frontier, expanded = [Node(problem.start)], set()
    while frontier and not problem.is_goal(frontier[-1].state):
        node = frontier.pop()
        if node.state not in expanded:
            expanded.add(node.state)
            frontier.extend(expand(problem, node))
    return answer(frontier[-1] if frontier else FAILURE)


def breadth_first(problem: Any) -> Any:
    return answer(best_first_search(problem, lambda node: node.depth))


def iterative_deepening(problem: Any) -> Any:
    limit = 0
    while (result := depth_limited_search(problem, limit)) is CUTOFF:
        limit += 1
    return answer(result)


def uniform_cost(problem: Any) -> Any:
    return answer(best_first_search(problem, lambda node: node.path_cost))


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return answer(best_first_search(problem, lambda node: heuristic(node.state)))


def a_star(problem: Any, heuristic: Any) -> Any:
    return answer(best_first_search(problem, lambda node: node.path_cost + heuristic(node.state)))
