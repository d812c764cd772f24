"""Open and closed lists are sets, so ties fall in hash order."""

import math
from collections import defaultdict
from collections.abc import Callable

from searchlab.protocols import Heuristic, Path, Problem, S


def neighbours(problem: Problem[S], state: S) -> set[S]:
    return set(dict(problem.successors(state)))


def rebuild(previous: dict[S, S], end: S) -> Path[S]:
    total = [end]
    while total[0] in previous:
        total = [previous[total[0]], *total]
    return total


def depth_first(problem: Problem[S]) -> Path[S] | None:
    closed: set[S] = set()
    previous: dict[S, S] = {}
    stack = [problem.start]
    while stack:
        node = stack.pop()
        if problem.is_goal(node):
            return rebuild(previous, node)
        if node not in closed:
            closed.add(node)
            for other in neighbours(problem, node) - closed:
                previous[other] = node
                stack.append(other)
    return None


def flood(problem: Problem[S], score: Callable[[S, int], float]) -> Path[S] | None:
    open_set, depth = {problem.start}, {problem.start: 0}
    previous: dict[S, S] = {}
    while open_set:
        node = min(open_set, key=lambda node: score(node, depth[node]))
        if problem.is_goal(node):
            return rebuild(previous, node)
        open_set.discard(node)
        for other in neighbours(problem, node).difference(depth):
            previous[other], depth[other] = node, depth[node] + 1
            open_set.add(other)
    return None


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return flood(problem, lambda node, depth: depth)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return flood(problem, lambda node, depth: heuristic(node))


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    earlier: set[S] = set()
    limit = 0
    while True:
        stack, touched = [[problem.start]], set()
        while stack:
            walk = stack.pop()
            touched.add(walk[-1])
            if problem.is_goal(walk[-1]):
                return walk
            if len(walk) <= limit:
                stack.extend([*walk, other] for other in neighbours(problem, walk[-1]) - set(walk))
        if touched == earlier:
            return None
        earlier, limit = touched, limit + 1


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return a_star(problem, lambda node: 0)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    open_set = {problem.start}
    g_score: dict[S, float] = defaultdict(lambda: math.inf, {problem.start: 0})
    previous: dict[S, S] = {}
    while open_set:
        node = min(open_set, key=lambda node: g_score[node] + heuristic(node))
        if problem.is_goal(node):
            return rebuild(previous, node)
        open_set.remove(node)
        for other, weight in set(problem.successors(node)):
            if g_score[node] + weight < g_score[other]:
                previous[other], g_score[other] = node, g_score[node] + weight
                open_set.add(other)
    return None
