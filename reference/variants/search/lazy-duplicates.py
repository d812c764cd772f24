"""Every successor is pushed, even an expanded one; duplicates are dropped when popped."""

import heapq
from collections import deque
from typing import Any


def run(problem: Any, fringe: Any, push: Any, pop: Any, reopen: bool = False) -> Any:
    closed: dict[Any, float] = {}
    push(fringe, (problem.start, 0, ()))
    while fringe:
        state, cost, before = pop(fringe)
        if problem.is_goal(state):
            return [*before, state]
        if state not in closed or (reopen and cost < closed[state]):
            closed[state] = cost
            for successor, step in problem.successors(state):
                push(fringe, (successor, cost + step, (*before, state)))
    return None


def by(key: Any) -> tuple[Any, Any]:
    return lambda heap, item: heapq.heappush(heap, (key(*item[:2]), item)), lambda heap: heapq.heappop(heap)[
        1
    ]


def depth_first(problem: Any) -> Any:
    return run(problem, [], list.append, list.pop)


def breadth_first(problem: Any) -> Any:
    return run(problem, deque(), deque.append, deque.popleft)


def iterative_deepening(problem: Any) -> Any:
    bound = 0
    while True:
        fringe: list[tuple[Any, tuple[Any, ...]]] = [(problem.start, ())]
        deepest = 0
        while fringe:
            state, before = fringe.pop()
            if state in before:
                continue
            if problem.is_goal(state):
                return [*before, state]
            deepest = max(deepest, len(before))
            if len(before) < bound:
                fringe += [(successor, (*before, state)) for successor, _ in problem.successors(state)]
        if deepest < bound:
            return None
        bound += 1


def uniform_cost(problem: Any) -> Any:
    return run(problem, [], *by(lambda state, cost: cost))


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return run(problem, [], *by(lambda state, cost: heuristic(state)))


def a_star(problem: Any, heuristic: Any) -> Any:
    push, pop = by(lambda state, cost: cost + heuristic(state))
    return run(problem, [], push, pop, reopen=True)
