"""Faults in where a search stops, and in how it values the states there."""

from dataclasses import replace

from pydantic import Field

from grader.kinds.base import Fault
from grader.kinds.game.judging import GameRun
from grader.kinds.lookahead.case import LookaheadCase
from grader.text import plural

RULE = (
    "Where the game is over, a state is worth its utility. Otherwise, exactly `depth` moves below the root, "
    "it is worth `evaluate(state)`. At such a leaf the move is None."
)
HINT = "Follow `depth` down one branch by hand. Which of your tests ends the recursion, and at what value?"


class LookaheadRun(GameRun):
    evaluated: dict[int, bool] = Field(default_factory=dict)
    """The nodes given to `evaluate` that are above the limit, or finished. These are not reads."""
    too_deep: bool = False


def too_deep(case: LookaheadCase) -> Fault:
    fact = (
        f"You looked at a state {plural(case.depth + 1, 'move')} below the root, with `depth` = {case.depth}."
    )
    return Fault("value", "too-deep", fact, RULE, HINT)


def explained(case: LookaheadCase, run: LookaheadRun, fault: Fault) -> Fault:
    """The fault in other words, where the run shows that its cause is at the leaves."""
    if fault.code == "not-a-move" and not case.depth:
        return replace(fault, fact="You returned a move, with `depth` = 0.", rule=RULE, hint=HINT)
    if fault.code not in ("wrong-value", "worse-move", "skipped-leaf", "wrong-leaf"):
        return fault
    for node in run.evaluated:
        name = case.cut.name(node)
        if case.is_over(node) and node not in run.reads:
            fact = (
                f"You called `evaluate` on {name}, where the game is over, and never asked for its utility."
            )
            return Fault(
                fault.check,
                "evaluated-finished",
                fact,
                RULE,
                "Which do you test first: the end of the game, or the depth?",
            )
        if not case.is_over(node) and all(map(case.is_over, run.reads)):
            fact = f"You called `evaluate` on {name}, and never looked {plural(case.depth, 'move')} ahead."
            return Fault(fault.check, "too-shallow", fact, RULE, HINT)
    return fault
