"""Breadth-first search works a whole level at a time, and the others keep a bucket per priority."""

import itertools
import math
from collections import defaultdict, deque
from collections.abc import Iterator

from searchlab.protocols import Heuristic, Path, Problem, S


def depth_first(problem: Problem[S]) -> Path[S] | None:
    levels = [[problem.start]]
    entered: set[S] = set()
    while levels:
        if not levels[-1]:
            levels.pop()
        elif (state := levels[-1][0]) in entered:
            del levels[-1][0]
        elif problem.is_goal(state):
            return [level[0] for level in levels]
        else:
            entered.add(state)
            levels.append([child for child, _ in problem.successors(state)])
    return None


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    level = {problem.start: [problem.start]}
    above: set[S] = set()
    while level:
        if goals := list(filter(problem.is_goal, level)):
            return level[goals[-1]]
        above.update(level)
        level = {
            child: [*path, child]
            for state, path in level.items()
            for child, _ in problem.successors(state)
            if child not in above
        }
    return None


def level_below(problem: Problem[S], path: Path[S], depth: int) -> Iterator[Path[S]]:
    if not depth:
        return iter([path])
    longer = [[*path, child] for child, _ in problem.successors(path[-1]) if child not in path]
    return itertools.chain.from_iterable(level_below(problem, each, depth - 1) for each in longer)


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    depth = 0
    while True:
        path = None
        for path in level_below(problem, [problem.start], depth):
            if problem.is_goal(path[-1]):
                return path
        if path is None:
            return None
        depth += 1


def bucketed(problem: Problem[S], cost_weight: int, heuristic: Heuristic[S]) -> Path[S] | None:
    buckets: dict[float, deque[tuple[float, Path[S]]]] = defaultdict(deque)
    buckets[heuristic(problem.start)].append((0, [problem.start]))
    best = {problem.start: 0.0}
    while buckets:
        lowest = min(buckets)
        g, path = buckets[lowest].popleft()
        if not buckets[lowest]:
            del buckets[lowest]
        if g != best[path[-1]]:
            continue
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if (new := g + cost_weight * cost) < best.get(child, math.inf):
                best[child] = new
                buckets[new + heuristic(child)].append((new, [*path, child]))
    return None


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return bucketed(problem, 1, lambda state: 0)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return bucketed(problem, 0, heuristic)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return bucketed(problem, 1, heuristic)
