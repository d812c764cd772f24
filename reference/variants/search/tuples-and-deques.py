"""Paths come back as tuples and deques, and replaced heap entries are marked dead."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable
from typing import Any

from searchlab.protocols import Heuristic, Problem, S


def depth_first(problem: Problem[S]) -> tuple[S, ...] | None:
    pile: list[tuple[S, ...]] = [(problem.start,)]
    claimed = {problem.start}
    while pile:
        if problem.is_goal((walk := pile.pop())[-1]):
            return walk
        for state, _ in reversed(problem.successors(walk[-1])):
            if state not in claimed:
                claimed.add(state)
                pile.append((*walk, state))
    return None


def iterative_deepening(problem: Problem[S]) -> tuple[S, ...] | None:
    def descend(walk: tuple[S, ...], left: int) -> tuple[S, ...] | None:
        """A walk to a goal; else () if the limit was met, and None if it was not."""
        if left == 0:
            return walk if problem.is_goal(walk[-1]) else ()
        outcome = None
        for state, _ in problem.successors(walk[-1]):
            if state not in walk and (below := descend((*walk, state), left - 1)) is not None:
                outcome = below
                if below:
                    break
        return outcome

    return next(walk for left in itertools.count() if (walk := descend((problem.start,), left)) != ())


def sweep(problem: Problem[S], price: Callable[[float], float], guess: Heuristic[S]) -> deque[S] | None:
    tickets = itertools.count()
    entries: dict[S, list[Any]] = {problem.start: [0, next(tickets), 0, problem.start, None, True]}
    heap = list(entries.values())
    while heap:
        _, _, g, state, source, alive = entry = heapq.heappop(heap)
        if not alive:
            continue
        if problem.is_goal(state):
            walk = deque([state])
            while source:
                walk.appendleft(source[3])
                source = source[4]
            return walk
        for target, cost in problem.successors(state):
            total = g + price(cost)
            if target in entries:
                if entries[target][2] <= total:
                    continue
                entries[target][-1] = False
            entries[target] = [total + guess(target), next(tickets), total, target, entry, True]
            heapq.heappush(heap, entries[target])
    return None


def breadth_first(problem: Problem[S]) -> deque[S] | None:
    return sweep(problem, lambda cost: 1, lambda state: 0)


def uniform_cost(problem: Problem[S]) -> deque[S] | None:
    return sweep(problem, abs, lambda state: 0)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> deque[S] | None:
    return sweep(problem, lambda cost: 0, heuristic)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> deque[S] | None:
    return sweep(problem, abs, heuristic)
