"""The best that can be done by filling leaves or reordering children, by dynamic programming."""

import math
from collections.abc import Collection
from functools import cache

from grader.rules.game_tree import GameTree, true_values

Filling = tuple[tuple[int, float], ...]
Outcomes = dict[float, tuple[int, Filling]]
"""For each value that a node can return: the best score in reads, and the leaves that give it."""


def _narrowed(tree: GameTree, node: int, alpha: float, beta: float, value: float) -> tuple[float, float]:
    return (max(alpha, value), beta) if tree.players[node] == "max" else (alpha, min(beta, value))


def _cuts(alpha: float, beta: float, strict: bool) -> bool:
    return alpha > beta if strict else alpha >= beta


def best_filling(
    tree: GameTree, blanks: Collection[int], *, most_reads: bool, strict: bool, reverse: bool
) -> dict[int, float]:
    """Zeros and ones for the blank leaves, under which alpha-beta reads the fewest leaves, or the most."""
    cost = -1 if most_reads else 1

    @cache
    def outcomes(node: int, alpha: float, beta: float) -> Outcomes:
        if node in blanks:
            return {value: (cost, ((node, value),)) for value in (0, 1)}
        if not tree.children[node]:
            return {tree.values[node]: (cost, ())}
        better, worst = (max, -math.inf) if tree.players[node] == "max" else (min, math.inf)
        so_far: Outcomes = {worst: (0, ())}
        for child in tree.children[node][:: -1 if reverse else 1]:
            before, so_far = so_far, {}
            for best, (score, filling) in before.items():
                window = _narrowed(tree, node, alpha, beta, best)
                below: Outcomes = {best: (0, ())} if _cuts(*window, strict) else outcomes(child, *window)
                for value, (more, rest) in below.items():
                    key, option = better(best, value), (score + more, filling + rest)
                    so_far[key] = min(so_far.get(key, option), option)
        return so_far

    _, filling = min(outcomes(0, -math.inf, math.inf).values())
    return dict.fromkeys(blanks, 0.0) | dict(filling)


def best_order(tree: GameTree, *, strict: bool) -> tuple[int, ...]:
    """All the leaves from left to right, once children are ordered so that alpha-beta reads the fewest.

    Putting the best move first is not always enough: on an uneven tree, a smaller subtree may also cut.
    """
    worth = true_values(tree)

    @cache
    def fewest(node: int, left: tuple[int, ...], alpha: float, beta: float) -> tuple[int, tuple[int, ...]]:
        """The reads among the children that are left, and their leaves in order."""
        if not tree.children[node]:
            return 1, (node,)
        options = []
        for child in left:
            reads, order = fewest(child, tree.children[child], alpha, beta)
            window = _narrowed(tree, node, alpha, beta, worth[child])
            others = tuple(other for other in left if other != child)
            if _cuts(*window, strict):
                more, rest = 0, tuple(leaf for other in others for leaf in tree.leaves(other))
            else:
                more, rest = fewest(node, others, *window)
            options.append((reads + more, order + rest))
        return min(options, default=(0, ()))

    return fewest(0, tree.children[0], -math.inf, math.inf)[1]
