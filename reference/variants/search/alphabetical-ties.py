"""The least of tied states goes first, because heap entries are (priority, state, ...)."""

import heapq
import itertools
import math
from typing import Any


def names(problem: Any, state: Any) -> list[Any]:
    return sorted({name for name, _ in problem.successors(state)})


def depth_first(problem: Any) -> Any:
    stack, closed = [[problem.start]], set()
    while stack:
        *_, last = trail = stack.pop()
        if problem.is_goal(last):
            return trail
        if last not in closed:
            closed.add(last)
            stack += [[*trail, name] for name in names(problem, last)[::-1] if name not in closed]
    return None


def iterative_deepening(problem: Any) -> Any:
    for size in itertools.count(1):
        stack, full = [[problem.start]], 0
        while stack:
            trail = stack.pop()
            if len(trail) < size:
                stack += [[*trail, name] for name in names(problem, trail[-1])[::-1] if name not in trail]
            elif problem.is_goal(trail[-1]):
                return trail
            else:
                full += 1
        if not full:
            break
    return None


def cheapest(problem: Any, weigh: Any, estimate: Any) -> Any:
    heap = [(estimate(problem.start), problem.start, 0, [problem.start])]
    closed: dict[Any, float] = {}
    while heap:
        _, last, g, trail = heapq.heappop(heap)
        if closed.get(last, math.inf) <= g:
            continue
        closed[last] = g
        if problem.is_goal(last):
            return trail
        for name, cost in problem.successors(last):
            heapq.heappush(heap, (g + weigh(cost) + estimate(name), name, g + weigh(cost), [*trail, name]))
    return None


def breadth_first(problem: Any) -> Any:
    return cheapest(problem, lambda cost: 1, lambda state: 0)


def uniform_cost(problem: Any) -> Any:
    return cheapest(problem, lambda cost: cost, lambda state: 0)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return cheapest(problem, lambda cost: 0, heuristic)


def a_star(problem: Any, heuristic: Any) -> Any:
    return cheapest(problem, lambda cost: cost, heuristic)
