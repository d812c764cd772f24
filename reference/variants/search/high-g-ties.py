"""Nodes are ordered dataclasses, and the tied state with the greatest g goes first."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(order=True)
class Item:
    f: float
    minus_g: float
    trail: list[Any] = field(compare=False)


def informed(problem: Any, f: Callable[[list[Any], float], float], reopen: bool) -> Any:
    agenda = [Item(0, 0, [problem.start])]
    settled: dict[Any, float] = {}
    while agenda:
        item = heapq.heappop(agenda)
        here, g = item.trail[-1], -item.minus_g
        if here in settled and (not reopen or settled[here] <= g):
            continue
        if problem.is_goal(here):
            return item.trail
        settled[here] = g
        for there, cost in problem.successors(here):
            if reopen or there not in settled:
                trail = [*item.trail, there]
                heapq.heappush(agenda, Item(f(trail, g + cost), -(g + cost), trail))
    return None


def depth_first(problem: Any) -> Any:
    return informed(problem, lambda trail, g: -len(trail), False)


def breadth_first(problem: Any) -> Any:
    return informed(problem, lambda trail, g: len(trail), False)


def iterative_deepening(problem: Any) -> Any:
    limit = 0
    while True:
        agenda, beyond = [Item(0, 0, [problem.start])], []
        while agenda:
            item = heapq.heappop(agenda)
            if problem.is_goal(item.trail[-1]):
                return item.trail
            if -item.f == limit:
                beyond.append(item)
                continue
            for there, cost in problem.successors(item.trail[-1]):
                if there not in item.trail:
                    heapq.heappush(agenda, Item(item.f - 1, item.minus_g - cost, [*item.trail, there]))
        if not beyond:
            return None
        limit += 1


def uniform_cost(problem: Any) -> Any:
    return informed(problem, lambda trail, g: g, False)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return informed(problem, lambda trail, g: heuristic(trail[-1]), False)


def a_star(problem: Any, heuristic: Any) -> Any:
    return informed(problem, lambda trail, g: g + heuristic(trail[-1]), True)
