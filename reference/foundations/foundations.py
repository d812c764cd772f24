"""The parts that searches are made of: three containers, and some facts about graphs and trees."""

import heapq
import itertools
import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from searchlab.protocols import Problem, S

Point = tuple[int, int]
Tree = tuple[float, list["Tree"]]


class Stack:
    """Last in, first out."""

    def __init__(self) -> None:
        self.items: list[Any] = []

    def push(self, item: Any) -> None:
        self.items.append(item)

    def pop(self) -> Any:
        return self.items.pop()

    def peek(self) -> Any:
        return self.items[-1]

    def __len__(self) -> int:
        return len(self.items)


class Queue:
    """First in, first out. A deque gives up its first item at once, where a list would shift the rest."""

    def __init__(self) -> None:
        self.items: deque[Any] = deque()

    def push(self, item: Any) -> None:
        self.items.append(item)

    def pop(self) -> Any:
        return self.items.popleft()

    def peek(self) -> Any:
        return self.items[0]

    def __len__(self) -> int:
        return len(self.items)


class PriorityQueue:
    """Least priority first. A heap cannot change an entry, so a replaced one stays until it surfaces."""

    def __init__(self) -> None:
        self.heap: list[tuple[float, int, Hashable]] = []
        self.tickets: dict[Hashable, int] = {}  # of each item's live entry
        self.counter = itertools.count()  # tickets also break ties, so items are never compared

    def push(self, item: Hashable, priority: float) -> None:
        self.tickets[item] = next(self.counter)
        heapq.heappush(self.heap, (priority, self.tickets[item], item))

    def pop(self) -> Any:
        item = self.peek()
        del self.tickets[item]
        return item

    def peek(self) -> Any:
        while True:
            _, ticket, item = self.heap[0]
            if self.tickets.get(item) == ticket:
                return item
            heapq.heappop(self.heap)

    def __contains__(self, item: Hashable) -> bool:
        return item in self.tickets

    def __len__(self) -> int:
        return len(self.tickets)


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> bool:
    """Reaching n nodes from a root takes n - 1 edges, which leaves none for a cycle or a second path."""
    arcs = edges if directed else [*edges, *((target, source) for source, target in edges)]

    def neighbours(node: str) -> list[str]:
        return [target for source, target in arcs if source == node]

    return len(edges) == len(nodes) - 1 and any(len(depths(root, neighbours)) == len(nodes) for root in nodes)


def manhattan(a: Point, b: Point) -> int:
    """The distance between two cells, moving only along rows and columns."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    """The least cost from the source to every node. The nearest waiting node can come no nearer."""
    costs = dict.fromkeys(graph, math.inf) | {source: 0}
    waiting = [(costs[source], source)]
    while waiting:
        cost, node = heapq.heappop(waiting)
        if cost > costs[node]:
            continue  # a cheaper path has replaced this entry
        for neighbour, step in graph[node]:
            if cost + step < costs[neighbour]:
                costs[neighbour] = cost + step
                heapq.heappush(waiting, (cost + step, neighbour))
    return costs


def lowest_descent(tree: Tree) -> list[float]:
    """The scores on the way to a leaf, taking the lowest child each time."""
    return descent(tree, min)


def highest_descent(tree: Tree) -> list[float]:
    """The scores on the way to a leaf, taking the highest child each time."""
    return descent(tree, max)


def descent(tree: Tree, best: Callable[..., Tree]) -> list[float]:
    """`best` is `min` or `max`. Both return the first of several that tie."""
    score, children = tree
    return [score, *descent(best(children, key=lambda child: child[0]), best)] if children else [score]


def branching_factor(problem: Problem[S]) -> int:
    """The most successors of any state that can be reached."""
    return max(len(problem.successors(state)) for state in state_depths(problem))


def solution_depth(problem: Problem[S]) -> int | None:
    """The fewest steps from the start to a goal."""
    return min(
        (depth for state, depth in state_depths(problem).items() if problem.is_goal(state)), default=None
    )


def state_depths(problem: Problem[S]) -> dict[S, int]:
    """The fewest steps to each state that can be reached."""
    return depths(problem.start, lambda state: [child for child, _ in problem.successors(state)])


def depths(root: S, neighbours: Callable[[S], Iterable[S]]) -> dict[S, int]:
    """The fewest steps to each node that can be reached, found breadth first."""
    found, waiting = {root: 0}, deque([root])
    while waiting:
        node = waiting.popleft()
        for neighbour in neighbours(node):
            if neighbour not in found:
                found[neighbour] = found[node] + 1
                waiting.append(neighbour)
    return found
