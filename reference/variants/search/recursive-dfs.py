"""Recursion wherever it fits; the path is built on the way back up."""

import heapq

from searchlab.protocols import Heuristic, Path, Problem, S


def depth_first(problem: Problem[S]) -> Path[S] | None:
    visited: set[S] = set()

    def visit(state: S) -> Path[S] | None:
        visited.add(state)
        if problem.is_goal(state):
            return [state]
        for child, _ in problem.successors(state):
            if child not in visited and (rest := visit(child)):
                return [state, *rest]
        return None

    return visit(problem.start)


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    seen = {problem.start}

    def widen(layer: list[S]) -> Path[S] | None:
        for state in layer:
            if problem.is_goal(state):
                return [state]
        below = {}
        for state in layer:
            for child, _ in problem.successors(state):
                if child not in seen:
                    seen.add(child)
                    below[child] = state
        rest = widen(list(below)) if below else None
        return None if rest is None else [below[rest[0]], *rest]

    return widen([problem.start])


def limited(problem: Problem[S], state: S, limit: int, above: frozenset[S]) -> tuple[Path[S] | None, bool]:
    if problem.is_goal(state):
        return [state], False
    if limit == 0:
        return None, True
    above |= {state}
    cut_off = False
    for child, _ in problem.successors(state):
        if child not in above:
            rest, cut_below = limited(problem, child, limit - 1, above)
            if rest:
                return [state, *rest], False
            cut_off |= cut_below
    return None, cut_off


def iterative_deepening(problem: Problem[S], limit: int = 0) -> Path[S] | None:
    path, cut_off = limited(problem, problem.start, limit, frozenset())
    return iterative_deepening(problem, limit + 1) if cut_off else path


def unwind(state: S, parent: dict[S, S]) -> Path[S]:
    return [*unwind(parent[state], parent), state] if state in parent else [state]


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return a_star(problem, lambda _: 0)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    heap = [(heuristic(problem.start), problem.start)]
    parent: dict[S, S] = {}
    while heap:
        state = heapq.heappop(heap)[1]
        if problem.is_goal(state):
            return unwind(state, parent)
        for child, _ in problem.successors(state):
            if child != problem.start and child not in parent:
                parent[child] = state
                heapq.heappush(heap, (heuristic(child), child))
    return None


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    g = {problem.start: 0.0}
    heap = [(heuristic(problem.start), 0.0, problem.start)]
    parent: dict[S, S] = {}
    while heap:
        _, cost, state = heapq.heappop(heap)
        if problem.is_goal(state):
            return unwind(state, parent)
        if cost == g[state]:
            for child, step in problem.successors(state):
                if child not in g or cost + step < g[child]:
                    g[child], parent[child] = cost + step, state
                    heapq.heappush(heap, (g[child] + heuristic(child), g[child], child))
    return None
