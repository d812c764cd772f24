"""A hand-written indexed heap holds each state once, and lowers its key in place."""

import itertools
import math
from collections.abc import Callable
from typing import Generic

from searchlab.protocols import Heuristic, Path, Problem, S


class IndexedHeap(Generic[S]):
    def __init__(self) -> None:
        self.items: list[S] = []
        self.keys: dict[S, float] = {}
        self.places: dict[S, int] = {}

    def lower(self, item: S, key: float) -> None:
        if item not in self.places:
            self.places[item] = len(self.items)
            self.items.append(item)
        self.keys[item] = key
        i = self.places[item]
        while i and self.key_at(i) < self.key_at((i - 1) // 2):
            self.swap(i, (i - 1) // 2)
            i = (i - 1) // 2

    def take(self) -> S:
        self.swap(0, len(self.items) - 1)
        top = self.items.pop()
        del self.places[top]
        i = 0
        while (least := min(i, 2 * i + 1, 2 * i + 2, key=self.key_at)) != i:
            self.swap(i, least)
            i = least
        return top

    def key_at(self, i: int) -> float:
        return self.keys[self.items[i]] if i < len(self.items) else math.inf

    def swap(self, i: int, j: int) -> None:
        self.items[i], self.items[j] = self.items[j], self.items[i]
        self.places[self.items[i]], self.places[self.items[j]] = i, j


def dijkstra(problem: Problem[S], weight: Callable[[float], float], h: Heuristic[S]) -> Path[S] | None:
    heap: IndexedHeap[S] = IndexedHeap()
    heap.lower(problem.start, 0)
    dist, route = {problem.start: 0.0}, {problem.start: [problem.start]}
    while heap.items:
        u = heap.take()
        if problem.is_goal(u):
            return route[u]
        for v, w in problem.successors(u):
            if (alternative := dist[u] + weight(w)) < dist.get(v, math.inf):
                dist[v], route[v] = alternative, [*route[u], v]
                heap.lower(v, alternative + h(v))
    return None


def depth_first(problem: Problem[S]) -> Path[S] | None:
    # Generating a waiting state again moves it to the top, as the dict keeps the order of insertion.
    stack, finished = {problem.start: [problem.start]}, set()
    while stack:
        u, route = stack.popitem()
        if problem.is_goal(u):
            return route
        finished.add(u)
        for v, _ in problem.successors(u):
            if v not in finished:
                stack.pop(v, None)
                stack[v] = [*route, v]
    return None


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return dijkstra(problem, lambda w: 1, lambda v: 0)


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    def probe(u: S, left: int) -> Path[S] | None:
        if spare.get(u, -1) >= left:
            return None
        spare[u] = left
        if left == 0:
            return [u] if problem.is_goal(u) else None
        for v, _ in problem.successors(u):
            if tail := probe(v, left - 1):
                return [u, *tail]
        return None

    for limit in itertools.count():
        spare: dict[S, int] = {}
        route = probe(problem.start, limit)
        if route or 0 not in spare.values():
            break
    return route


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return dijkstra(problem, lambda w: w, lambda v: 0)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return dijkstra(problem, lambda w: 0, heuristic)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return dijkstra(problem, lambda w: w, heuristic)
