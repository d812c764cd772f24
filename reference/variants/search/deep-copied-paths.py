"""The frontier holds whole paths of deep-copied (state, cost) steps, summed again each time."""

import copy
import operator
from collections.abc import Callable
from typing import Any

Steps = list[tuple[Any, float]]


def states_of(steps: Steps) -> list[Any]:
    return [step[0] for step in steps]


def cost_of(steps: Steps) -> float:
    return sum(step[1] for step in steps)


def grow(problem: Any, steps: Steps) -> list[Steps]:
    grown = []
    for step in problem.successors(steps[-1][0]):
        if step[0] not in states_of(steps):
            duplicate = copy.copy(steps)
            duplicate.append(copy.deepcopy(step))
            grown.append(duplicate)
    return grown


def general_search(
    problem: Any, merge: Callable[[list[Steps], list[Steps]], list[Steps]], redo: bool = False
) -> Any:
    agenda: list[Steps] = [[(problem.start, 0)]]
    extended: dict[Any, float] = {}
    while agenda:
        steps = agenda.pop(0)
        end = steps[-1][0]
        if problem.is_goal(end):
            return copy.deepcopy(states_of(steps))
        if end not in extended or (redo and cost_of(steps) < extended[end]):
            extended[end] = cost_of(steps)
            agenda = merge(agenda, grow(problem, steps))
    return None


def depth_first(problem: Any) -> Any:
    return general_search(problem, lambda agenda, grown: grown + agenda)


def breadth_first(problem: Any) -> Any:
    return general_search(problem, operator.add)


def iterative_deepening(problem: Any) -> Any:
    size = 1
    while True:
        agenda: list[Steps] = [[(problem.start, 0)]]
        too_long = []
        while agenda:
            steps, agenda = agenda[0], agenda[1:]
            if problem.is_goal(steps[-1][0]):
                return states_of(steps)
            if len(steps) == size:
                too_long.append(steps)
            else:
                agenda = grow(problem, steps) + agenda
        if len(too_long) == 0:
            return None
        size = size + 1


def uniform_cost(problem: Any) -> Any:
    return general_search(problem, lambda agenda, grown: sorted(agenda + grown, key=cost_of))


def greedy_best_first(problem: Any, heuristic: Any) -> Any:
    return general_search(
        problem, lambda agenda, grown: sorted(grown + agenda, key=lambda steps: heuristic(steps[-1][0]))
    )


def a_star(problem: Any, heuristic: Any) -> Any:
    def total(steps: Steps) -> float:
        return cost_of(steps) + float(heuristic(steps[-1][0]))

    return general_search(problem, lambda agenda, grown: sorted(agenda + grown, key=total), redo=True)
