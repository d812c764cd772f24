"""Judges one run of a strategy: each step, the decision to stop, and the path."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.kinds.base import Fault
from grader.kinds.search.algorithms import A_STAR
from grader.kinds.search.order import tidied
from grader.kinds.search.paths import PATH_HINT, SearchRun, optimality_fault, path_fault
from grader.kinds.strategy.case import StrategyCase
from grader.kinds.strategy.rules import Rule
from grader.kinds.strategy.strategies import DEPTH_LIMITED, GREEDY_WALK, IDA_STAR, Strategy
from grader.text import plural

OTHER_RULES = {
    "passed-goal": ("A search stops when it picks a goal.", "When does your code call `is_goal`?"),
    "endless-repeats": (
        "A search must not expand the same states again and again.",
        "How does your code know that it has seen a state before, on any branch?",
    ),
}


class Illegal(NamedTuple):
    step: int
    """An index into the tidied trace; its length for the decision to stop."""
    code: str
    words: str
    reading: int = 0
    """Which of the strategy's rules the trace followed furthest."""


def judges_order(strategy: Strategy, case: StrategyCase) -> bool:
    return strategy.work is None or case.problem.is_tree


def first_illegal_step(strategy: Strategy, case: StrategyCase, run: SearchRun) -> Illegal | None:
    if not judges_order(strategy, case):
        return None
    problem, trace = case.problem, tidied(case.problem, run.trace)
    # Stale entries, and returning along a branch, account for no more calls than this.
    endless = not strategy.work and len(trace) > 1 + sum(1 + len(problem.edges[each]) for each in set(trace))
    found = []
    for reading, rule in enumerate(strategy.rules(case)):
        illegal = _wrong_step(rule, trace, endless) or _wrong_ending(rule, len(trace), run)
        if illegal is None:
            return None
        found.append(illegal._replace(reading=reading))
    return max(found, key=lambda illegal: illegal.step)


def _wrong_step(rule: Rule, trace: list[int], endless: bool) -> Illegal | None:
    name = rule.problem.name
    for step, state in enumerate(trace):
        if state in rule.problem.goals and rule.may_stop_at(state):
            return Illegal(step, "passed-goal", f"you expanded the goal {name(state)} and went on searching")
        if state not in rule.picks():
            if not rule.excuses(state):
                code, words = rule.objection(state)
                return Illegal(step, code, f"you expanded {words}")
            if endless:
                words = f"you expanded {name(state)} a second time, and went on repeating states"
                return Illegal(step, "endless-repeats", words)
        rule.expand(state)
    return None


def _wrong_ending(rule: Rule, step: int, run: SearchRun) -> Illegal | None:
    """A path of the wrong form is the path's fault, if the search stopped where it might."""
    problem, picks = rule.problem, rule.picks()
    if run.stop:
        return None
    if run.path and run.path[0] == 0 and (goal := run.path[-1]) in problem.goals:
        if rule.may_stop_at(goal):
            return None
        words = (
            f"{rule.measured(goal)}, beyond the bound"
            if goal in rule.waiting
            else f"{problem.name(goal)}, which was not waiting"
        )
        return Illegal(step, "stopped-early", f"you stopped at {words}")
    answered = run.path is not None or run.odd
    if not picks or (answered and any(map(rule.may_stop_at, problem.goals))):
        return None
    if picks[0] in rule.expanded:
        return Illegal(step, "gave-up", "you stopped, though a pass with a higher bound would go further")
    return Illegal(step, "gave-up", f"you stopped while {rule.measured(picks[0])} was still waiting")


def order_fault(strategy: Strategy, illegal: Illegal) -> Fault:
    rule, hint = OTHER_RULES.get(illegal.code, (strategy.rule, strategy.hint))
    if strategy is DEPTH_LIMITED and illegal.code == "wrong-pick":
        hint = "Does your code take the newest waiting state next, or the oldest?"
    return Fault(
        "order", illegal.code, f"Step {illegal.step + 1}: {illegal.words}.", rule, hint, illegal.step
    )


def faults_of(strategy: Strategy, case: StrategyCase, run: SearchRun) -> Iterator[Fault]:
    """For a run that returned. The most basic comes first."""
    illegal = first_illegal_step(strategy, case, run)
    order = illegal and order_fault(strategy, illegal)
    if strategy.complete or run.path is not None or run.odd:
        broken = _path_fault(strategy, case, run, is_legal=not illegal)
    else:  # None is the right answer exactly where a legal run ends with nothing to pick
        broken = order and order.blocking("path")
    yield from filter(None, (broken, order))
    if strategy is IDA_STAR and broken:
        yield broken.blocking("optimal")
    elif strategy is IDA_STAR and run.path:
        yield from filter(None, [optimality_fault(case.problem, replace(A_STAR, name="IDA*"), run.path)])


def _path_fault(strategy: Strategy, case: StrategyCase, run: SearchRun, is_legal: bool) -> Fault | None:
    problem, path = case.problem, run.path
    fault = path_fault(problem, run)
    if strategy is DEPTH_LIMITED:
        return _with_limit(case, run, fault)
    if strategy is GREEDY_WALK and path and is_legal and not fault:
        walked = [*tidied(problem, run.trace), path[-1]]
        if path != walked:
            fact = f"You returned {problem.route(path)}, but you walked {problem.route(walked)}."
            return Fault(
                "path", "not-the-walk", fact, "A greedy walk returns every state on its way.", PATH_HINT
            )
    return fault


def _with_limit(case: StrategyCase, run: SearchRun, fault: Fault | None) -> Fault | None:
    problem, limit = case.problem, case.limit
    rule = "Depth-limited search returns a path of at most `limit` steps, and None only where there is none."
    if fault and fault.code == "missed-path":
        if (problem.fewest_steps or 0) > limit:
            return None
        hint = (
            "Does your code try every path that is short enough, even through a state that it has met before?"
        )
        return replace(fault, fact=f"{fault.fact} The limit was {limit}.", rule=rule, hint=hint)
    if run.path and not fault and len(run.path) - 1 > limit:
        steps = plural(len(run.path) - 1, "step")
        fact = f"You returned {problem.route(run.path)}, which takes {steps}. The limit was {limit}."
        return Fault("path", "too-long", fact, rule, DEPTH_LIMITED.hint)
    return fault
