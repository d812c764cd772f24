"""Each algorithm is a lazy stream of paths, and the answer is the first that ends at a goal."""

import heapq
import math
from collections.abc import Generator, Iterable, Iterator

from searchlab.protocols import Heuristic, Path, Problem, S


def first_goal(problem: Problem[S], paths: Iterable[Path[S]]) -> Path[S] | None:
    return next((path for path in paths if problem.is_goal(path[-1])), None)


def deep(problem: Problem[S], path: Path[S], seen: set[S]) -> Iterator[Path[S]]:
    seen.add(path[-1])
    yield path
    for state, _ in problem.successors(path[-1]):
        if state not in seen:
            yield from deep(problem, [*path, state], seen)


def wide(problem: Problem[S]) -> Iterator[Path[S]]:
    paths, seen = [[problem.start]], {problem.start}
    yield paths[0]
    for path in paths:
        for state, _ in problem.successors(path[-1]):
            if state not in seen:
                seen.add(state)
                paths.append([*path, state])
                yield paths[-1]


def bounded(problem: Problem[S], path: Path[S], limit: int) -> Generator[Path[S], None, bool]:
    yield path
    if limit == 0:
        return True
    cut_off = False
    for state, _ in problem.successors(path[-1]):
        if state not in path:
            cut_off |= yield from bounded(problem, [*path, state], limit - 1)
    return cut_off


def deepening(problem: Problem[S]) -> Iterator[Path[S]]:
    limit = 0
    while (yield from bounded(problem, [problem.start], limit)):
        limit += 1


def best(problem: Problem[S], h: Heuristic[S], count_cost: bool = True) -> Iterator[Path[S]]:
    heap = [(0.0, 0.0, [problem.start])]
    yielded: dict[S, float] = {}
    while heap:
        _, g, path = heapq.heappop(heap)
        if g < yielded.get(path[-1], math.inf):
            yielded[path[-1]] = g
            yield path
            for state, cost in problem.successors(path[-1]):
                further = g + cost if count_cost else 0
                heapq.heappush(heap, (further + h(state), further, [*path, state]))


def depth_first(problem: Problem[S]) -> Path[S] | None:
    return first_goal(problem, deep(problem, [problem.start], set()))


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return first_goal(problem, wide(problem))


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    return first_goal(problem, deepening(problem))


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return first_goal(problem, best(problem, lambda _: 0))


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return first_goal(problem, best(problem, heuristic, count_cost=False))


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return first_goal(problem, best(problem, heuristic))
