"""Finds the first step of a trace that an algorithm's rule does not allow."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.assignment.settings import Conventions
from grader.kinds.search.algorithms import ITERATIVE_DEEPENING, Algorithm
from grader.kinds.search.case import SearchCase
from grader.kinds.search.frontiers import Frontier

Code = Literal[
    "wrong-pick", "not-waiting", "passed-goal", "repeat", "endless-repeats", "stopped-early", "gave-up"
]


@dataclass(frozen=True)
class Illegal:
    code: Code
    step: int
    """An index into the tidied trace; its length for the decision to stop."""
    state: int | None
    frontier: Frontier = field(compare=False, repr=False)
    """As it stood at that step."""
    marking: int = 0
    """Which of the algorithm's frontiers the trace followed furthest."""


@dataclass(frozen=True)
class Ending:
    """How a run that returned came to its end."""

    found: bool
    goal: int | None = None
    """Where the returned path ends, if that is a goal."""


def tidied(case: SearchCase, trace: Sequence[int]) -> list[int]:
    """Calls in a row on one state count once, and a last call on a goal is dropped."""
    steps = [state for step, state in enumerate(trace) if step == 0 or state != trace[step - 1]]
    return steps[:-1] if steps and steps[-1] in case.goals else steps


def first_illegal_step(
    case: SearchCase, algorithm: Algorithm, conventions: Conventions, trace: list[int], ending: Ending | None
) -> Illegal | None:
    """`trace` is tidied. `ending` is None for a run that was cut short."""
    repeats: Code | None = "repeat" if conventions.repeats == "fail" else None
    if algorithm is not ITERATIVE_DEEPENING and len(trace) > repeat_limit(case, algorithm, set(trace)):
        repeats = "endless-repeats"
    found = []
    for marking, frontier in enumerate(algorithm.frontiers(case, conventions)):
        wrong = _wrong_step(frontier, trace, repeats) or _wrong_ending(frontier, algorithm, trace, ending)
        if wrong is None:
            return None
        found.append(Illegal(*wrong, frontier, marking))
    return max(found, key=lambda illegal: illegal.step)


def repeat_limit(case: SearchCase, algorithm: Algorithm, expanded: set[int]) -> int:
    """The longest trace that stale frontier entries, or returning along a branch, can account for."""
    entries = 1 + sum(len(case.edges[state]) for state in expanded)
    return algorithm.repeat_slack * entries + (len(expanded) if algorithm.backtracks else 0)


def _wrong_step(
    frontier: Frontier, trace: list[int], repeats: Code | None
) -> tuple[Code, int, int | None] | None:
    goals = frontier.case.goals
    entries = 1
    for step, state in enumerate(trace):
        if frontier.is_repeat(state):
            if repeats:
                return repeats, step, state
            if step > 8 * entries:  # iterative deepening has no limit on the whole trace
                return "endless-repeats", step, state
        elif state not in frontier.g:
            return "not-waiting", step, state
        elif state in goals:
            return "passed-goal", step, state
        elif not frontier.allows(state):
            return "wrong-pick", step, state
        else:
            frontier.expand(state)
            entries += len(frontier.case.edges[state])
    return None


def _wrong_ending(
    frontier: Frontier, algorithm: Algorithm, trace: list[int], ending: Ending | None
) -> tuple[Code, int, int | None] | None:
    case = frontier.case
    if ending is None:
        return None
    if not ending.found or not case.solvable:
        return ("gave-up", len(trace), None) if len(set(trace)) < len(case.depths) else None
    goals = sorted(case.goals) if ending.goal is None else [ending.goal]
    waiting = [goal for goal in goals if goal in frontier.waiting]
    if any(not algorithm.stops_late or frontier.allows(goal) for goal in waiting):
        return None
    return "stopped-early", len(trace), next(iter(waiting), None)


def legal_trace(case: SearchCase, algorithm: Algorithm, conventions: Conventions) -> list[int]:
    """The trace of a search that always takes its first legal pick, and stops on picking a goal."""
    frontier = algorithm.frontiers(case, conventions)[0]
    trace: list[int] = []
    while frontier.waiting and (state := frontier.picks()[0]) not in case.goals:
        trace.append(state)
        frontier.expand(state)
    return trace


def path_through(frontier: Frontier, trace: list[int], counts_steps: bool) -> list[int] | None:
    """The path that a frontier, having followed a legal trace, holds to the goal that it would pick."""
    case, g = frontier.case, frontier.g
    path = [state for state in frontier.picks() if state in case.goals][:1]
    while path and path[-1] != 0:
        steps = {
            state: case.step_cost(state, path[-1]) for state in trace if state in g and state not in path
        }
        parents = [state for state, step in steps.items() if step < float("inf")]
        path.append(min(parents, key=lambda state: g[state] + (1 if counts_steps else steps[state])))
    return path[::-1] or None
