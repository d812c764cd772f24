"""The tasks are objects and partials that reset their state, and an exception carries the answer."""

import functools
import heapq
import itertools
from typing import Any


class Found(Exception):
    pass


class Diver:
    def __init__(self, deepen: bool) -> None:
        self.deepen = deepen
        self.depths: dict[Any, int] = {}

    def __call__(self, problem: Any) -> Any:
        try:
            for limit in itertools.count() if self.deepen else [-1]:
                self.depths.clear()
                self.dive(problem, [problem.start], limit)
                if limit not in self.depths.values():
                    break
        except Found as found:
            return found.args[0]
        return None

    def dive(self, problem: Any, path: list[Any], limit: int) -> None:
        self.depths[path[-1]] = len(path) - 1
        if problem.is_goal(path[-1]):
            raise Found(path)
        if len(path) - 1 == limit:
            return
        for state, _ in problem.successors(path[-1]):
            if state not in self.depths or (self.deepen and len(path) < self.depths[state]):
                self.dive(problem, [*path, state], limit)


def weighted(per_step: int, per_cost: int, problem: Any, heuristic: Any = lambda state: 0) -> Any:
    estimate = functools.cache(heuristic)
    labels = {problem.start: (0, [problem.start])}
    # Ties go to the least estimate.
    heap = [(0, 0, 0, problem.start)]
    try:
        while True:
            *_, g, state = heapq.heappop(heap)
            if g > labels[state][0]:
                continue
            if problem.is_goal(state):
                return labels[state][1]
            for child, cost in problem.successors(state):
                new = g + per_step + per_cost * cost
                if child not in labels or new < labels[child][0]:
                    labels[child] = new, [*labels[state][1], child]
                    heapq.heappush(heap, (new + estimate(child), estimate(child), new, child))
    except IndexError:
        return None


depth_first = Diver(deepen=False)
iterative_deepening = Diver(deepen=True)
breadth_first = functools.partial(weighted, 1, 0)
greedy_best_first = functools.partial(weighted, 0, 0)
uniform_cost = a_star = functools.partial(weighted, 0, 1)
