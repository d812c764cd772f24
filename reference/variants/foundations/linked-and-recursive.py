"""Linked cells, a queue of two stacks, a sorted list, recursion and generators."""

import bisect
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from typing import Any


class Empty(IndexError):
    pass


class Stack:
    top: Any = None
    size = 0

    def push(self, item: Any) -> None:
        self.top, self.size = (item, self.top), self.size + 1

    def pop(self) -> Any:
        item = self.peek()
        self.top, self.size = self.top[1], self.size - 1
        return item

    def peek(self) -> Any:
        if self.top is None:
            raise Empty
        return self.top[0]

    def __len__(self) -> int:
        return self.size


class Queue:
    def __init__(self) -> None:
        self.back, self.front = Stack(), Stack()

    def push(self, item: Any) -> None:
        self.back.push(item)

    def pop(self) -> Any:
        self.peek()
        return self.front.pop()

    def peek(self) -> Any:
        if not self.front:
            while self.back:
                self.front.push(self.back.pop())
        return self.front.peek()

    def __len__(self) -> int:
        return len(self.back) + len(self.front)


class PriorityQueue:
    def __init__(self) -> None:
        self.entries: list[tuple[float, float, Any]] = []

    def push(self, item: Any, priority: float) -> None:
        self.entries = [entry for entry in self.entries if entry[2] != item]
        bisect.insort(self.entries, (priority, random.random(), item))

    def pop(self) -> Any:
        return self.entries.pop(0)[2]

    def peek(self) -> Any:
        return self.entries[0][2]

    def __contains__(self, item: Any) -> bool:
        return any(entry[2] == item for entry in self.entries)

    def __len__(self) -> int:
        return len(self.entries)


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> bool:
    """Strips leaves until one node is left."""
    if not edges:
        return len(nodes) == 1
    for node in nodes:
        touching = [edge for edge in edges for end in edge if end == node]
        if len(touching) == 1 and (not directed or touching[0][1] == node):
            nodes.remove(node)
            edges.remove(touching[0])
            return is_tree(nodes, edges, directed)
    return False


def manhattan(a: tuple[int, int], b: tuple[int, int]) -> float:
    return math.dist(a, (a[0], b[1])) + math.dist((a[0], b[1]), b)


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    costs: dict[str, float] = defaultdict(lambda: math.inf, {source: 0})
    while graph:
        node = min(graph, key=lambda each: costs[each])
        for neighbour, step in graph.pop(node):
            costs[neighbour] = min(costs[neighbour], costs[node] + step)
    return costs


def lowest_descent(tree: Any) -> Iterator[float]:
    yield tree[0]
    if scores := [score for score, _ in tree[1]]:
        yield from lowest_descent(tree[1][scores.index(min(scores))])


def highest_descent(tree: Any) -> Iterator[float]:
    yield tree[0]
    if scores := [score for score, _ in tree[1]]:
        yield from highest_descent(tree[1][scores.index(max(scores))])


def depths(problem: Any, state: Any, depth: int, found: dict[Any, int]) -> dict[Any, int]:
    if depth < found.get(state, math.inf):
        found[state] = depth
        for child, _ in problem.successors(state):
            depths(problem, child, depth + 1, found)
    return found


def branching_factor(problem: Any) -> float:
    return float(max(len(problem.successors(state)) for state in depths(problem, problem.start, 0, {})))


def solution_depth(problem: Any) -> int | None:
    found = depths(problem, problem.start, 0, {})
    return min((found[state] for state in found if problem.is_goal(state)), default=None)
