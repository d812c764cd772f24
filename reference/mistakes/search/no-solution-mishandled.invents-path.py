"""Where there is no path, the answer is the path to the last state tried."""

import heapq
import itertools
from collections.abc import Callable

from searchlab.protocols import Heuristic, Path, Problem, S


def depth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: -len(path))


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: len(path))


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: heuristic(path[-1]))


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return _search(problem, lambda path, cost: cost + heuristic(path[-1]), reopen=True)


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    limit, cut_off = 0, True
    while cut_off:
        stack, cut_off = [[problem.start]], False
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) > limit:
                cut_off = True
            else:
                onward = [child for child, _ in problem.successors(path[-1]) if child not in path]
                stack.extend([*path, child] for child in reversed(onward))
        limit += 1
    return path


def _search(
    problem: Problem[S], priority: Callable[[Path[S], float], float], reopen: bool = False
) -> Path[S] | None:
    arrivals = itertools.count()
    frontier = [(0.0, next(arrivals), 0.0, [problem.start])]
    expanded: dict[S, float] = {}
    while frontier:
        _, _, cost, path = heapq.heappop(frontier)
        state = path[-1]
        if state in expanded and not (reopen and cost < expanded[state]):
            continue
        expanded[state] = cost
        if problem.is_goal(state):
            return path
        for child, step in problem.successors(state):
            longer = [*path, child]
            heapq.heappush(frontier, (priority(longer, cost + step), next(arrivals), cost + step, longer))
    return path
