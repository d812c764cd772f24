"""Replays a returned path, and compares it with the best."""

import math
from itertools import pairwise

from pydantic import Field

from grader.kinds.base import Fault, Run
from grader.kinds.search.algorithms import Algorithm
from grader.kinds.search.case import SearchCase, less
from grader.text import number, plural

PATH_RULE = "A path lists the states from the start to a goal, both included, each a successor of the last."
PATH_HINT = "Print what you return for this case, and follow it on the picture."


class SearchRun(Run):
    trace: list[int] = Field(default_factory=list)
    path: list[int] | None = None
    odd: str = ""
    """What was returned, if it was neither None nor a sequence of states."""


def path_fault(case: SearchCase, run: SearchRun) -> Fault | None:
    if run.odd:
        return Fault("path", "not-a-path", f"You returned {run.odd[:300]}.", PATH_RULE, "What do you return?")
    if run.path is None:
        if not case.solvable:
            return None
        fact = f"You returned None, but there is a path of {plural(case.fewest_steps or 0, 'step')}."
        rule = "A search returns None only where no path exists."
        return Fault("path", "missed-path", fact, rule, "Which `return` does your code reach?")
    returned = f"You returned {case.route(run.path) or 'an empty path'}"
    if not case.solvable:
        rule = "Where no path exists, a search returns None."
        hint = "What happens when your frontier runs out?"
        return Fault("path", "invented-path", f"{returned}, but no goal can be reached.", rule, hint)
    if flaw := _flaw(case, run.path):
        return Fault("path", flaw[0], f"{returned}, {flaw[1]}.", PATH_RULE, PATH_HINT)
    if unexpanded := set(run.path[:-1]).difference(run.trace):
        fact = f"{returned}, but you never expanded {case.name(min(unexpanded))}."
        rule = "A path may pass only through states that the search expanded."
        return Fault("path", "unexplored-path", fact, rule, "Is anything left over from an earlier call?")
    return None


def _flaw(case: SearchCase, path: list[int]) -> tuple[str, str] | None:
    if path[:1] != [0]:
        return "wrong-start", f"which does not begin at the start, {case.name(0)}"
    if path[-1] not in case.goals:
        return "wrong-end", "which does not end at a goal"
    for source, target in pairwise(path):
        if case.step_cost(source, target) == math.inf:
            return "no-such-edge", f"but there is no step from {case.name(source)} to {case.name(target)}"
    return None


def optimality_fault(case: SearchCase, algorithm: Algorithm, path: list[int]) -> Fault | None:
    """For a path that is valid."""
    returned = f"You returned {case.route(path)}"
    hint = "Find the better path by hand. At which state does your code drop it, or never try it?"
    if algorithm.best == "steps" and len(path) - 1 != case.fewest_steps:
        fact = f"{returned}, which takes {len(path) - 1} steps; {case.fewest_steps} would do."
        return Fault("optimal", "longer-path", fact, f"{algorithm.name} finds a path of fewest steps.", hint)
    if algorithm.best == "cost" and less(case.remaining[0], cost := case.path_cost(path)):
        fact = f"{returned}, which costs {number(cost)}; the cheapest costs {number(case.remaining[0])}."
        rule = f"{algorithm.name} finds a cheapest path"
        rule += (
            " whenever the heuristic is admissible, even if it is not consistent." * algorithm.informed or "."
        )
        return Fault("optimal", "dearer-path", fact, rule, hint)
    return None
