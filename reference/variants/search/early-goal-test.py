"""The goal is tested on generation wherever that is legal; deepening starts at limit 1."""

import heapq
import math
from collections.abc import Callable

from searchlab.protocols import Heuristic, Path, Problem, S


def early(problem: Problem[S], choose: Callable[[list[Path[S]]], int]) -> Path[S] | None:
    if problem.is_goal(problem.start):
        return [problem.start]
    routes, known = [[problem.start]], {problem.start}
    while routes:
        route = routes.pop(choose(routes))
        for state, _ in problem.successors(route[-1]):
            if problem.is_goal(state):
                return [*route, state]
            if state not in known:
                known.add(state)
                routes.append([*route, state])
    return None


def depth_first(problem: Problem[S]) -> Path[S] | None:
    return early(problem, lambda routes: -1)


def breadth_first(problem: Problem[S]) -> Path[S] | None:
    return early(problem, lambda routes: 0)


def greedy_best_first(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    return early(problem, lambda routes: min(range(len(routes)), key=lambda i: heuristic(routes[i][-1])))


def iterative_deepening(problem: Problem[S]) -> Path[S] | None:
    if problem.is_goal(problem.start):
        return [problem.start]
    limit, unfinished = 1, True
    while unfinished:
        routes, unfinished = [[problem.start]], False
        while routes:
            route = routes.pop()
            for state, _ in problem.successors(route[-1]):
                if problem.is_goal(state):
                    return [*route, state]
                if state in route:
                    continue
                if len(route) < limit:
                    routes.append([*route, state])
                else:
                    unfinished = True
        limit += 1
    return None


def uniform_cost(problem: Problem[S]) -> Path[S] | None:
    return a_star(problem, lambda _: 0)


def a_star(problem: Problem[S], heuristic: Heuristic[S]) -> Path[S] | None:
    # A goal wins a tie, so this stops at the first moment that it may.
    routes = [(0.0, False, 0.0, [problem.start])]
    known = {problem.start: 0.0}
    while routes:
        *_, g, route = heapq.heappop(routes)
        if problem.is_goal(route[-1]):
            return route
        if g > known[route[-1]]:
            continue
        for state, cost in problem.successors(route[-1]):
            if g + cost < known.get(state, math.inf):
                known[state] = g + cost
                heapq.heappush(
                    routes,
                    (g + cost + heuristic(state), not problem.is_goal(state), g + cost, [*route, state]),
                )
    return None
