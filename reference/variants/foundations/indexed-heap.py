"""Containers built on the standard ones, a heap that moves an entry in place, and Dijkstra on that heap."""

import math
from collections import deque
from typing import Any


class Stack(list[Any]):
    def push(self, item: Any) -> None:
        print("push", item)
        self.append(item)

    def peek(self) -> Any:
        return self[-1]


class Queue(deque[Any]):
    def push(self, item: Any) -> None:
        self.appendleft(item)

    def peek(self) -> Any:
        return self[-1]


class PriorityQueue:
    def __init__(self) -> None:
        self.heap: list[Any] = []
        self.priorities: dict[Any, float] = {}

    def push(self, item: Any, priority: float) -> None:
        if item not in self:
            self.heap.append(item)
        self.priorities[item] = priority
        self.settle(self.heap.index(item))

    def pop(self) -> Any:
        item, last = self.heap[0], self.heap.pop()
        del self.priorities[item]
        if self.heap:
            self.heap[0] = last
            self.settle(0)
        return item

    def peek(self) -> Any:
        return self.heap[0]

    def settle(self, place: int) -> None:
        while place and self.rank(place) < self.rank(parent := (place - 1) // 2):
            place = self.swap(place, parent)
        while self.rank(child := min(2 * place + 1, 2 * place + 2, key=self.rank)) < self.rank(place):
            place = self.swap(place, child)

    def rank(self, place: int) -> float:
        return self.priorities[self.heap[place]] if place < len(self.heap) else math.inf

    def swap(self, place: int, other: int) -> int:
        self.heap[place], self.heap[other] = self.heap[other], self.heap[place]
        return other

    def __contains__(self, item: Any) -> bool:
        return item in self.priorities

    def __len__(self) -> int:
        return len(self.heap)


def dijkstra(graph: dict[str, list[tuple[str, float]]], source: str) -> dict[str, float]:
    costs: dict[str, float] = {source: 0}
    waiting = PriorityQueue()
    waiting.push(source, 0)
    while waiting:
        node = waiting.pop()
        for neighbour, step in graph[node]:
            if costs[node] + step < costs.get(neighbour, math.inf):
                costs[neighbour] = costs[node] + step
                waiting.push(neighbour, costs[neighbour])
    return {node: costs.get(node, math.inf) for node in graph}
