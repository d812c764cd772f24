"""How many leaves alpha-beta may read when it tries the moves in order of guess."""

import math
from itertools import groupby

from grader.kinds.base import Fault
from grader.kinds.game.judging import REPEAT_ALLOWANCE, GameRun
from grader.kinds.lookahead.case import LookaheadCase
from grader.text import plural

RULE = (
    "Alpha-beta tries each state's moves in order of `guess`, the best for the player to move first, "
    "and skips the remaining moves when α ≥ β."
)


def most_reads(case: LookaheadCase) -> int:
    """No way of breaking ties between guesses reads more. Where there are no ties, the count is exact.

    A wider window never reads fewer leaves. So each of several tied moves is charged as if it came first,
    and of those that would cut, only the dearest is charged.
    """
    tree, values = case.ordered.tree, case.cut.true_values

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
        return Fault("order", "too-many-leaves", fact, RULE, hint)
    if len(run.reads) > REPEAT_ALLOWANCE * needed:
        return Fault(
            "order",
            "too-many-reads",
            f"You made {plural(len(run.reads), 'read')} of leaves, where {needed:,} would do.",
            "A search may read no more than twice as many leaves as the algorithm needs.",
            "How many times does your code search each child?",
        )
    return None
