"""The search harness behind CS188's interface, in which a path is a list of actions."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from ..not_defined import explaining_not_defined
from ..plain import glimpse
from ..watch import Watched
from .search import recording

Steps = dict[Any, dict[str, tuple[Any, float]]]
"""From a state, and one of its actions, to the next state and the step's cost."""


class SearchProblem(Watched):
    def __init__(self, **members: Any) -> None:
        vars(self).update(members)


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, budget, informed, steps, may_repeat = payload
    start, goals, table, _ = tables
    trace: list[int] = []
    record["trace"] = trace
    native, estimate = recording(tables, budget, trace)

    def getSuccessors(state: Any) -> list[tuple[Any, str, float]]:
        try:
            native.successors(state)
        except ValueError:
            raise ValueError(f"getSuccessors() was given {glimpse(state)}, which is not a state") from None
        return [(successor, action, cost) for action, (successor, cost) in steps[state].items()]

    def getCostOfActions(actions: Iterable[str]) -> float:
        return _followed(actions, start, steps)[1]

    def isGoalState(state: Any) -> bool:
        try:
            return native.is_goal(state)
        except TypeError:  # CS188's problems compare rather than hash, so a list is simply no goal
            return False

    problem = SearchProblem(
        getStartState=lambda: start,
        isGoalState=isGoalState,
        getSuccessors=getSuccessors,
        getCostOfActions=getCostOfActions,
    )
    with explaining_not_defined(trace):
        answer = target(problem, lambda state, problem=None: estimate(state)) if informed else target(problem)
    if answer is None:
        return
    if isinstance(answer, str | bytes | Mapping | Set) or not isinstance(answer, Iterable):
        record["odd"] = f"{glimpse(answer)} (of type {type(answer).__name__}), not a list of actions"
        return
    actions = list(islice(answer, 4 * budget))
    if not actions and start not in goals:
        record["empty"] = True
        return
    try:
        states = _followed(actions, start, steps)[0]
    except ValueError as error:
        record["odd"] = f"{glimpse(actions)}, but {error}"
        record["slip"], states = _meant(actions, start, steps)
    record["path"] = path = [table[state][0] for state in states]
    if may_repeat:
        _drop_retracing(trace, path)


def _followed(actions: Iterable[Any], state: Any, steps: Steps) -> tuple[list[Any], float]:
    """The states along the way, and the cost. Raises ValueError."""
    states, total = [state], 0.0
    for action in actions:
        try:
            state, cost = steps[state][action]
        except (KeyError, TypeError):
            raise ValueError(f"{glimpse(action)} is not an action at {state}") from None
        states.append(state)
        total += cost
    return states, total


def _meant(items: list[Any], start: Any, steps: Steps) -> tuple[str, list[Any]]:
    """The slip that spoils a list, and the states that it stands for. It is used only to name mistakes."""
    states = [*steps]
    if all(item in states for item in items):
        return "returns-states", items if items[0] == start else [start, *items]
    ends = {action: end for each in steps.values() for action, (end, _) in each.items()}
    known = [*ends]
    for slip, actions in [
        ("path-reversed", items[::-1]),
        ("action-before-start", items[items[0] not in known :]),
    ]:
        try:
            return slip, _followed(actions, start, steps)[0]
        except ValueError:
            continue
    return "", [start, *(ends[item] for item in items if item in known)]


def _drop_retracing(trace: list[int], path: list[int]) -> None:
    """Code that has found its states may ask for their successors once more, to look up the actions."""
    for _ in path:
        if trace and trace[-1] in path and trace[-1] in trace[:-1]:
            trace.pop()
