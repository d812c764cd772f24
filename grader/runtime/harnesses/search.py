"""Hands a search function a problem that records each state it is asked to expand."""

from collections.abc import Callable, Mapping, Set
from itertools import islice
from typing import Any

from ..plain import glimpse
from ..watch import OverBudget, Watched

FEWEST_CALLS_IN_A_ROW, MOST_CALLS_IN_A_ROW = 300, 5000


class Problem(Watched):
    def __init__(self, start: Any, is_goal: Callable[[Any], bool], successors: Callable[[Any], Any]) -> None:
        self.start = start
        self.is_goal = is_goal
        self.successors = successors


def recording(tables: Any, budget: int, trace: list[int]) -> tuple[Problem, Callable[[Any], float]]:
    """The problem and its heuristic. Calls in a row on one state are recorded once."""
    start, goals, table, estimates = tables
    last = in_a_row = -1
    # In step with the budget, so that circling a self-loop is stopped by a count before it is by the clock.
    most_in_a_row = min(max(FEWEST_CALLS_IN_A_ROW, 5 * budget), MOST_CALLS_IN_A_ROW)

    def is_goal(state: Any) -> bool:
        return state in goals

    def successors(state: Any) -> list[tuple[Any, float]]:
        nonlocal last, in_a_row, budget
        try:
            number, steps = table[state]
        except (KeyError, TypeError):
            raise ValueError(f"successors() was given {glimpse(state)}, which is not a state") from None
        if number != last:
            if budget <= 0:
                raise OverBudget
            last, in_a_row, budget = number, 0, budget - 1
            trace.append(number)
        elif (in_a_row := in_a_row + 1) > most_in_a_row:
            raise OverBudget
        return [*steps]

    def heuristic(state: Any) -> Any:
        try:
            return estimates[state]
        except (KeyError, TypeError):
            raise ValueError(f"heuristic() was given {glimpse(state)}, which is not a state") from None

    return Problem(start, is_goal, successors), heuristic


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, budget, informed = payload
    record["trace"] = []
    problem, heuristic = recording(tables, budget, record["trace"])
    answer = target(problem, heuristic) if informed else target(problem)
    if answer is not None:
        record.update(_path(answer, tables[2], longest=4 * budget))


def _path(answer: Any, table: Any, longest: int) -> dict[str, Any]:
    if type(answer) is not list:
        if isinstance(answer, str | bytes | Mapping | Set) or not _iterable(answer):
            return {"odd": f"{glimpse(answer)} (of type {type(answer).__name__}), not a list of states"}
        answer = list(islice(answer, longest + 1))
    if len(answer) > longest:
        return {"odd": f"more than {longest:,} items, far too many to be a path"}
    path = []
    for state in answer:
        try:
            path.append(table[state][0])
        except (KeyError, TypeError):
            return {"odd": f"{glimpse(answer)}, in which {glimpse(state)} is not a state"}
    return {"path": path}


def _iterable(value: Any) -> bool:
    return hasattr(value, "__iter__") or hasattr(value, "__getitem__")
