"""A beginner's way: lists built afresh, arguments used up, floats for integers, and a stray print."""

import math
from typing import Any


class Stack:
    def __init__(self) -> None:
        self.items: list[Any] = []

    def push(self, item: Any) -> "Stack":
        self.items = [item, *self.items]
        return self

    def pop(self) -> Any:
        item, self.items = self.items[0], self.items[1:]
        return item

    def peek(self) -> Any:
        return self.items[0]

    def __len__(self) -> int:
        return len(self.items)


class Queue(Stack):
    def push(self, item: Any) -> "Queue":
        self.items.append(item)
        return self


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> bool:
    """Pluck leaves until one node is left."""
    while len(nodes) > 1:
        for node in nodes:
            touching = [edge for edge in edges for end in edge if end == node]
            if len(touching) == 1 and (not directed or touching[0][1] == node):
                nodes.remove(node)
                edges.remove(touching[0])
                break
        else:
            return False
    return edges == []


def manhattan(a: tuple[int, int], b: tuple[int, int]) -> float:
    return math.fabs(a[0] - b[0]) + math.sqrt((a[1] - b[1]) ** 2)


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    distances = dict.fromkeys(graph, math.inf)
    distances[source] = 0.0
    while graph:
        nearest = min(graph, key=distances.__getitem__)
        print("visiting", nearest)
        for neighbour, cost in graph.pop(nearest):
            distances[neighbour] = min(distances[neighbour], distances[nearest] + cost)
    return distances


def lowest_descent(tree: Any) -> list[float]:
    score, children = tree
    children.sort(key=lambda child: child[0])
    return [score, *(lowest_descent(children[0]) if children else [])]


def highest_descent(tree: Any) -> list[float]:
    score, children = tree
    children.sort(key=lambda child: child[0], reverse=True)
    return [score, *(highest_descent(children[0]) if children else [])]
