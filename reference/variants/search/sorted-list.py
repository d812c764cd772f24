"""The frontier is a list that bisect keeps sorted, best last; a replaced entry is removed."""

import bisect
import operator
from collections.abc import Callable
from typing import Any

Entry = tuple[float, float, list[Any]]


def ordered(problem: Any, score: Callable[[list[Any], float], float], replace: bool = False) -> Any:
    line: list[Entry] = [(0, 0, [problem.start])]
    latest = {problem.start: line[0]}
    while line:
        _, paid, way = line.pop()
        if problem.is_goal(way[-1]):
            return way
        for place, fare in problem.successors(way[-1]):
            if old := latest.get(place):
                if not replace or old[1] <= paid + fare:
                    continue
                if old in line:
                    line.remove(old)
            latest[place] = (-score([*way, place], paid + fare), paid + fare, [*way, place])
            bisect.insort_left(line, latest[place], key=operator.itemgetter(0))
    return None


def depth_first(problem: Any) -> Any:
    return ordered(problem, lambda way, paid: -len(way))


def breadth_first(problem: Any) -> Any:
    return ordered(problem, lambda way, paid: len(way))


def iterative_deepening(problem: Any) -> Any:
    horizon = 1
    while True:
        line, stopped = [[problem.start]], False
        while line:
            way = line.pop()
            if problem.is_goal(way[-1]):
                return way
            stopped = stopped or len(way) > horizon
            if len(way) <= horizon:
                for place, _ in problem.successors(way[-1]):
                    if place not in way:
                        bisect.insort_left(line, [*way, place], key=len)
        if not stopped:
            return None
        horizon += 1


def uniform_cost(problem: Any) -> Any:
    return ordered(problem, lambda way, paid: paid, replace=True)


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return ordered(problem, lambda way, paid: heuristic(way[-1]))


def a_star(problem: Any, heuristic: Any) -> Any:
    return ordered(problem, lambda way, paid: paid + heuristic(way[-1]), replace=True)
