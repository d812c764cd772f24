"""Finds the first state or step of a survey at which a heuristic's values break a rule."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, repeat
from operator import gt, sub
from typing import NamedTuple

from grader.kinds.heuristic.cases import Survey
from grader.kinds.heuristic.own_problem import OwnSurvey
from grader.kinds.returned import quoted
from grader.text import number

TOLERANCE = 1e-9

RULES = {
    "not-a-number": ("A heuristic returns a number for every state.", "Does every branch end in a `return`?"),
    "negative": ("A heuristic is never below 0.", "Which part of your estimate can be negative?"),
    "overestimates": (
        "An admissible heuristic is never above the least cost of reaching the goal.",
        "Solve this state by hand. What does your estimate count that the solution does not pay for?",
    ),
    "inconsistent": (
        "A consistent heuristic falls, along any step, by no more than the step costs.",
        "Which parts of your estimate does this one step change?",
    ),
}


class Flaw(NamedTuple):
    """A key of `RULES`, what happened, and the state or the ends of the step where it did."""

    code: str
    fact: str
    states: tuple[int, ...]


def first_flaw(survey: Survey | OwnSurvey, values: Sequence[float], malformed: str) -> Flaw | None:
    """The first state or step that breaks a rule. `values` ends before a `malformed` answer."""

    def name(state: int) -> str:
        return f"`{survey.state(state)}`"

    if malformed:
        return Flaw(
            "not-a-number", f"You returned {quoted(malformed)} for {name(len(values))}.", (len(values),)
        )
    if (state := _first_above(values, survey.bounds)) is not None:
        bound = survey.bounds[state]
        truth = (
            "that is the goal"
            if survey.is_goal(state)
            else f"the goal can be reached from there for {number(bound)}"
        )
        return Flaw(
            "overestimates", f"You estimate {number(values[state])} for {name(state)}, but {truth}.", (state,)
        )
    if min(values) < -TOLERANCE:
        state = values.index(min(values))
        return Flaw("negative", f"You estimate {number(values[state])} for {name(state)}.", (state,))
    sources, targets, costs = survey.steps
    falls = map(sub, map(values.__getitem__, sources), map(values.__getitem__, targets))
    if (step := _first_above(falls, costs)) is not None:
        ends = sources[step], targets[step]
        before, after = (f"{number(values[end])} at {name(end)}" for end in ends)
        fact = (
            f"Your estimate falls from {before} to {after}, but that step costs only {number(costs[step])}."
        )
        return Flaw("inconsistent", fact, ends)
    return None


def _first_above(values: Iterable[float], limits: Iterable[float]) -> int | None:
    """Written with `map`, since a whole state space has half a million steps."""
    return next(compress(count(), map(gt, map(sub, values, limits), repeat(TOLERANCE))), None)
