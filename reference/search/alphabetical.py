"""The six searches of search.py, for a course in which ties go to the state that sorts first."""

import heapq
import math
from collections.abc import Callable, Iterator
from typing import TypeVar

from searchlab.protocols import Heuristic, Path, Problem

S = TypeVar("S", bound=str)
"""Any states that can be sorted will do."""

# The same costs added in another order can differ in the last digit. That is not a cheaper path.
ROUNDING = 1e-9


def depth_first(problem: Problem[S]) -> Path[S] | None:
    """Expand the state that was generated last."""
    stack: list[tuple[S, S | None]] = [(problem.start, None)]
    parents: dict[S, S | None] = {}
    while stack:
        state, parent = stack.pop()
        if state in parents:
            continue
        parents[state] = parent
        if problem.is_goal(state):
            return path_to(state, parents)
        # Reversed, so that the least successor ends on top.
        stack.extend((child, state) for child in sorted(children(problem, state), reverse=True))
    return None


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    """Expand every state of one depth before any of the next."""
    level = [problem.start]
    parents: dict[S, S | None] = {problem.start: None}
    while level:
        next_level = []
        for state in sorted(level):
            if problem.is_goal(state):
                return path_to(state, parents)
            for child in children(problem, state):
                if child not in parents:
                    parents[child] = state
                    next_level.append(child)
        level = next_level
    return None


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    """Search depth-first to a limit, and raise the limit until a goal is found or no path is that long."""
    steps, any_path = 0, True
    while any_path:
        any_path = False
        for path in extensions(problem, [problem.start], steps):
            if problem.is_goal(path[-1]):
                return path
            any_path = True
        steps += 1
    return None


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    """Expand the state whose cost so far is least."""
    return best_first(problem, priority=lambda state, cost: cost)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Expand the state whose estimate is least."""
    return best_first(problem, priority=lambda state, cost: heuristic(state), improve=False)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    """Expand the state whose cost so far plus estimate is least."""
    return best_first(problem, priority=lambda state, cost: cost + heuristic(state))


def best_first(
    problem: Problem[S], priority: Callable[[S, float], float], improve: bool = True
) -> Path[S] | None:
    """Expand the state of least priority. With `improve`, a cheaper path to a state makes it wait again."""
    costs = {problem.start: 0.0}
    parents: dict[S, S | None] = {problem.start: None}

    def entry(state: S) -> tuple[float, S, float]:
        return priority(state, costs[state]), state, costs[state]

    frontier = [entry(problem.start)]
    while frontier:
        _, state, cost = heapq.heappop(frontier)
        if cost > costs[state]:
            continue  # A heap cannot change an entry, so one that a cheaper path replaced is skipped here.
        if problem.is_goal(state):
            return path_to(state, parents)
        for child, step in problem.successors(state):
            cheaper = cost + step < costs.get(child, math.inf) - ROUNDING
            if child not in costs or (improve and cheaper):
                costs[child], parents[child] = cost + step, state
                heapq.heappush(frontier, entry(child))
    return None


def extensions(problem: Problem[S], path: Path[S], steps: int) -> Iterator[Path[S]]:
    """Every way to go `steps` further without visiting a state twice, in depth-first order."""
    if steps == 0:
        yield path
        return
    for child in sorted(children(problem, path[-1])):
        if child not in path:
            yield from extensions(problem, [*path, child], steps - 1)


def children(problem: Problem[S], state: S) -> list[S]:
    """The successors of a state, without their costs."""
    return [child for child, _ in problem.successors(state)]


def path_to(state: S, parents: dict[S, S | None]) -> Path[S]:
    """The states from the start to this one."""
    path = [state]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
