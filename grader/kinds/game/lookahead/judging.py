"""Judges where a depth-limited search stops, and how many leaves it may read with the help of guesses."""

import math
from dataclasses import replace
from itertools import groupby

from pydantic import Field

from grader.kinds.base import Fault
from grader.kinds.game.judging import GameRun, excess_fault
from grader.kinds.game.lookahead.case import LookaheadCase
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


def explained(case: LookaheadCase, run: LookaheadRun, fault: Fault, prunes: bool) -> Fault:
    """The fault in other words, where the run shows that its cause is at the leaves.

    A search that prunes may evaluate a state to order it, and then rightly skip it.
    """
    if fault.code == "not-a-move" and not case.depth:
        return replace(fault, fact="You returned a move, with `depth` = 0.", rule=RULE, hint=HINT)
    if fault.code not in ("wrong-value", "worse-move", "skipped-leaf", "wrong-leaf"):
        return fault
    for node in run.evaluated:
        name = case.name(node)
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
        if not case.is_over(node) and not prunes and set(case.tree.below(node)).isdisjoint(run.reads):
            fact = f"You called `evaluate` on {name}, above the depth limit, and read nothing below it."
            return Fault(fault.check, "too-shallow", fact, RULE, HINT)
    return fault


ORDERING_RULE = (
    "Alpha-beta tries each state's moves in order of `guess`, the best for the player to move first, "
    "and skips the remaining moves when α ≥ β."
)


def most_reads(case: LookaheadCase) -> int:
    """No way of breaking ties between guesses reads more. Where there are no ties, the count is exact.

    A wider window never reads fewer leaves. So each of several tied moves is charged as if it came first,
    and of those that would cut, only the dearest is charged.
    """
    tree, values = case.ordered.tree, case.true_values

    def reads(node: int, alpha: float, beta: float) -> int:
        maximising, total = tree.players[node] == "max", 0
        for _, tied in groupby(tree.children[node], key=lambda child: case.promise(node, child)):
            searched = [(values[child], reads(child, alpha, beta)) for child in tied]
            cutting = [
                count for value, count in searched if (value >= beta if maximising else value <= alpha)
            ]
            total += sum(count for _, count in searched) - sum(cutting) + max(cutting, default=0)
            if cutting:
                break
            found = [value for value, _ in searched]
            alpha, beta = (max(alpha, *found), beta) if maximising else (alpha, min(beta, *found))
        return total or 1

    return reads(0, -math.inf, math.inf)


def count_fault(case: LookaheadCase, run: GameRun) -> Fault | None:
    needed, leaves = most_reads(case), len(set(run.reads))
    if leaves > needed:
        fact = f"You read {plural(leaves, 'leaf', 'leaves')}, where {needed:,} would do."
        hint = "Which move does your code try first at a MAX node, and at a MIN node? What does it sort by?"
        return Fault("order", "too-many-leaves", fact, ORDERING_RULE, hint)
    return excess_fault(run, needed)
