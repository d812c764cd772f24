"""One heap serves every algorithm, and the newest of tied states goes first, even in breadth-first search."""

import heapq
import itertools
import math
from collections.abc import Callable
from typing import Any, NamedTuple


class Link(NamedTuple):
    state: Any
    before: Any
    depth: int
    cost: float

    def states(self) -> list[Any]:
        link, found = self, []
        while link:
            found.append(link.state)
            link = link.before
        return list(reversed(found))


def explore(
    problem: Any, rank: Callable[[Link], float], again: Callable[[Link, Link], bool], limit: float = math.inf
) -> tuple[Any, int]:
    clock = itertools.count(0, -1)
    heap = [(0.0, next(clock), Link(problem.start, None, 0, 0))]
    done: dict[Any, Link] = {}
    while heap:
        link = heapq.heappop(heap)[-1]
        if link.state in done and not again(link, done[link.state]):
            continue
        done[link.state] = link
        if problem.is_goal(link.state):
            return link.states(), len(done)
        if link.depth < limit:
            for state, cost in problem.successors(link.state):
                new = Link(state, link, link.depth + 1, link.cost + cost)
                heapq.heappush(heap, (rank(new), next(clock), new))
    return None, len(done)


def never(new: Link, old: Link) -> bool:
    return False


def depth_first(problem: Any) -> Any:
    return explore(problem, lambda link: 0, never)[0]


def breadth_first(problem: Any) -> Any:
    return explore(problem, lambda link: link.depth, never)[0]


def iterative_deepening(problem: Any) -> Any:
    sizes: list[int] = []
    while len(sizes) < 2 or sizes[-1] != sizes[-2]:
        path, size = explore(problem, lambda link: 0, lambda new, old: new.depth < old.depth, len(sizes))
        if path:
            return path
        sizes.append(size)
    return None


def uniform_cost(problem: Any) -> Any:
    return explore(problem, lambda link: link.cost, never)[0]


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return explore(problem, lambda link: heuristic(link.state), never)[0]


def a_star(problem: Any, heuristic: Any) -> Any:
    return explore(
        problem, lambda link: link.cost + heuristic(link.state), lambda new, old: new.cost < old.cost
    )[0]
