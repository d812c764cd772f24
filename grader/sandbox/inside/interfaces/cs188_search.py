"""The search problems of Berkeley's CS188, in which a path is a list of actions."""

from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from typing import Any

from ..plain import glimpse, unshared
from ..recorders.search import NotAPath, SearchRecorder, State, Steps
from ..watch import Watched, not_a_state
from .editions import EXPAND, edition_in, module_of
from .not_defined import explaining_not_defined

Actions = dict[str, tuple[State, float]]
"""From an action to the next state and the step's cost."""


class SearchProblem(Watched):
    def __init__(self, **members: Any) -> None:
        vars(self).update(members)


def actions_at(state: State, steps: Steps, is_maze: bool) -> Actions:
    """Names the steps out of a state."""
    if not is_maze:
        return {f"{state}->{target}": (target, cost) for target, cost in steps}
    row, column = state
    return {
        ("", "South", "North")[target[0] - row] + ("", "East", "West")[target[1] - column]: (target, cost)
        for target, cost in steps
    }


class Named(dict[State, Actions]):
    """A case's actions, named as they are asked for."""

    def __init__(self, case: SearchRecorder) -> None:
        self.case = case

    def __missing__(self, state: State) -> Actions:
        self[state] = actions_at(state, self.case.edges(state), bool(self.case.maze))
        return self[state]


def search(function: Any, case: SearchRecorder) -> list[State] | None:
    named, edition = Named(case), edition_in(module_of(function))

    def getSuccessors(state: State) -> list[tuple[State, str, float]]:
        try:
            case.successors(state)
        except ValueError:
            raise not_a_state(edition.spelt("getSuccessors"), state) from None
        steps = [(successor, action, cost) for action, (successor, cost) in named[state].items()]
        return unshared(steps) if case.is_repeat else steps

    def isGoalState(state: State) -> bool:
        try:
            return case.is_goal(state)
        except TypeError:  # CS188's problems compare rather than hash, so a list is simply no goal
            return False

    problem = SearchProblem(
        getStartState=lambda: case.start,
        isGoalState=isGoalState,
        getSuccessors=getSuccessors,
        getCostOfActions=lambda actions: _followed(named, actions)[1],
    )
    vars(problem).update(edition.offered(vars(problem)))
    if edition.signs == EXPAND.signs:
        vars(problem).update(_parts_of_expand(named, getSuccessors))

    def heuristic(state: State, problem: Any) -> float:
        """The course's heuristics read the problem, so it cannot be left out."""
        if not hasattr(problem, edition.spelt("isGoalState")):
            raise TypeError(f"heuristic() was given {glimpse(problem)} in place of the problem")
        return case.estimate(state)

    heuristic.__qualname__ = "heuristic"  # Python's complaint of a missing argument gives this name
    heuristics = [heuristic] if case.arguments else []
    with explaining_not_defined(case.trace):
        answer = function(problem, *heuristics)
    return None if answer is None else _path(named, answer)


def _parts_of_expand(named: Named, expand: Callable[[State], Any]) -> dict[str, Any]:
    """The methods that `expand` is made of in its edition. To ask for a state's actions is to expand it."""
    last = [(None, -1)]

    def getActions(state: State) -> list[str]:
        if last[0] != (state, len(named.case.trace)):
            expand(state)
            last[0] = state, len(named.case.trace)
        return list(named[state])

    def step(state: State, action: str) -> tuple[State, float]:
        if action not in named[state]:
            raise ValueError(f"{glimpse(action)} is not an action at {state}")
        return named[state][action]

    return {
        "getActions": getActions,
        "getNextState": lambda state, action: step(state, action)[0],
        "getActionCost": lambda state, action, next_state: step(state, action)[1],
    }


def _path(named: Named, answer: Any) -> list[State] | None:
    case = named.case
    if isinstance(answer, str | bytes | Mapping | Set) or not isinstance(answer, Iterable):
        raise NotAPath(f"{glimpse(answer)} (of type {type(answer).__name__}), not a list of actions")
    actions = list(islice(answer, case.longest_path))
    if not actions and not case.is_goal(case.start):
        case.said_empty = True
        return None
    try:
        return _followed(named, actions)[0]
    except ValueError as error:
        raise NotAPath(f"{glimpse(actions)}, but {error}", *_meant(named, actions)) from None


def _followed(named: Named, actions: Iterable[Any]) -> tuple[list[State], float]:
    """The states along the way from the start, and the cost. Raises ValueError."""
    states, total = [named.case.start], 0.0
    for action in actions:
        try:
            state, cost = named[states[-1]][action]
        except (KeyError, TypeError):
            raise ValueError(f"{glimpse(action)} is not an action at {states[-1]}") from None
        states.append(state)
        total += cost
    return states, total


def _meant(named: Named, items: list[Any]) -> tuple[list[State], str]:
    """The states that a spoilt list stands for, and the mistake that spoils it."""
    case = named.case
    states = case.states
    if all(item in states for item in items):
        return items if items[0] == case.start else [case.start, *items], "returns-states"
    ends = {action: end for state in states for action, (end, _) in named[state].items()}
    known = [*ends]
    for mistake, actions in [
        ("path-reversed", items[::-1]),
        ("action-before-start", items if items[0] in known else items[1:]),
    ]:
        try:
            return _followed(named, actions)[0], mistake
        except ValueError:
            continue
    return [case.start, *(ends[item] for item in items if item in known)], ""
