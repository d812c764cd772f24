"""Lists and loops only: a scanned priority queue, parent counts, Bellman-Ford, and search by levels."""

from typing import Any


class Stack:
    def __init__(self) -> None:
        self.items: list[Any] = []

    def push(self, item: Any) -> "Stack":
        self.items.insert(0, item)
        return self

    def pop(self) -> Any:
        return self.items.pop(0)

    def peek(self) -> Any:
        return self.items[0]

    def __len__(self) -> int:
        return len(self.items)


class Queue(Stack):
    def push(self, item: Any) -> "Queue":
        self.items.append(item)
        return self


class PriorityQueue:
    def __init__(self) -> None:
        self.priorities: dict[Any, float] = {}

    def push(self, item: Any, priority: float) -> None:
        self.priorities[item] = priority

    def pop(self) -> Any:
        item = self.peek()
        del self.priorities[item]
        return item

    def peek(self) -> Any:
        if not self.priorities:
            raise IndexError("the queue is empty")
        return min(reversed(self.priorities), key=self.priorities.__getitem__)

    def __iter__(self) -> Any:
        return iter(self.priorities)

    def __len__(self) -> int:
        return len(self.priorities)


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> int:
    pieces = {node: {node} for node in nodes}
    for source, target in edges:
        if target in pieces[source]:
            return 0
        joined = pieces[source] | pieces[target]
        pieces.update(dict.fromkeys(joined, joined))
    if directed and len({target for _, target in edges}) < len(edges):
        return 0
    return int(len(pieces[nodes[0]]) == len(nodes))


def manhattan(a: tuple[int, int], b: tuple[int, int]) -> float:
    return float(sum(max(pair) - min(pair) for pair in zip(a, b, strict=True)))


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    costs = {node: 0.0 if node == source else float("inf") for node in reversed(graph)}
    for _ in graph:
        for node, steps in graph.items():
            for neighbour, step in steps:
                costs[neighbour] = min(costs[neighbour], costs[node] + step)
    return costs


def lowest_descent(tree: Any, sign: int = 1) -> tuple[float, ...]:
    scores = [tree[0]]
    while tree[1]:
        tree[1].sort(key=lambda child: sign * child[0])
        tree = tree[1][0]
        scores.append(tree[0])
    return tuple(scores)


def highest_descent(tree: Any) -> tuple[float, ...]:
    return lowest_descent(tree, -1)


def branching_factor(problem: Any) -> int:
    states = [problem.start]
    for state in states:
        states += [child for child, _ in problem.successors(state) if child not in states]
    return max(len(problem.successors(state)) for state in states)


def solution_depth(problem: Any) -> int | None:
    level, seen, depth = {problem.start}, set(), 0
    while level:
        if any(map(problem.is_goal, level)):
            return depth
        seen |= level
        level = {child for state in level for child, _ in problem.successors(state)} - seen
        depth += 1
    return None
