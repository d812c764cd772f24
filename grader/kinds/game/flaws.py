"""Game searches that go wrong in more than their pruning, and what each would do on a tree."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from grader.kinds.base import Trial
from grader.kinds.game.case import GameCase
from grader.kinds.game.judging import GameRun
from grader.rules.game_tree import GameTree, Pruning, cuts

Probe = Trial[GameCase, GameRun]


class Flaw(NamedTuple):
    starts_at_zero: tuple[str, ...] = ()
    """The players whose best value so far does. `root` is the root alone."""
    leaves_loop: tuple[str, ...] = ()
    """The players who return after their first move."""
    chance: Callable[[list[float]], float] = lambda values: sum(values) / len(values)
    swaps_bounds: tuple[str, ...] = ()
    """The players who hand down α as β, and β as α."""


SIDES = [("max",), ("min",), ("max", "min")]
ROOT_TOO = [*SIDES, *((*side, "root") for side in SIDES), ("root",)]
FLAWS = {
    "best-starts-at-zero": [Flaw(starts_at_zero=side) for side in ROOT_TOO],
    "expectation-overwritten": [
        Flaw(chance=lambda values: values[-1] / len(values)),
        Flaw(chance=lambda values: values[-1]),
    ],
    "returns-inside-loop": [Flaw(leaves_loop=side) for side in [*ROOT_TOO, ("max", "min", "chance", "root")]],
    "alpha-beta-swapped": [Flaw(swaps_bounds=side) for side in ROOT_TOO],
}
RECOGNISED = frozenset({*FLAWS, "returns-move-then-value", "recursive-result-dropped"})


def flaws_in(allowed: Sequence[Pruning], probes: Sequence[Probe]) -> list[str]:
    """The one flaw that predicts every run, if there is one."""
    played = [probe for probe in probes if probe.content.tree.children[0]]
    if not any(probe.verdict.faults for probe in played):
        return []
    if all(map(_is_swapped, played)):
        return ["returns-move-then-value"]
    if all(probe.run.reads and probe.run.value in (math.inf, -math.inf) for probe in played):
        return ["recursive-result-dropped"]
    names = [name for name, flaws in FLAWS.items() if any(_fitting(flaws, allowed, played))]
    return names if len(names) == 1 else []


def _is_swapped(probe: Probe) -> bool:
    case, run = probe.content, probe.run
    value, moves = case.true_values[0], case.moves[0]
    texts = {repr(value), repr(float(value)), repr(int(value))}
    if run.odd:
        return any(run.odd.startswith(f"({move!r}, {text})") for move in moves for text in texts)
    return run.value in moves and (run.odd_move in texts if run.move is None else moves[run.move] == value)


def _fitting(flaws: list[Flaw], allowed: Sequence[Pruning], probes: list[Probe]) -> Iterator[bool]:
    for flaw, pruning in product(flaws, allowed):
        yield all(_predicts(probe, flaw, pruning) for probe in probes)


def _predicts(probe: Probe, flaw: Flaw, pruning: Pruning) -> bool:
    run, tree = probe.run, probe.content.tree
    reads: list[int] = []
    worth: dict[int, float] = {}
    value = _value(tree, 0, (-math.inf, math.inf), flaw, pruning, reads, worth)
    if run.stop or run.odd or (set(run.reads) != set(reads) and not flaw.starts_at_zero):
        return False
    if flaw.swaps_bounds:  # what comes back from a search between crossed bounds depends on how it is written
        return pruning.cut != "never"
    best = [
        move
        for move, child in enumerate(tree.children[0])
        if math.isclose(worth.get(child, math.nan), value, abs_tol=1e-9)
    ]
    is_free = not best or (bool(flaw.starts_at_zero) and value == 0)  # no move need beat the 0
    return (run.value is None or run.value == value) and (is_free or run.move in best)


def _value(
    tree: GameTree,
    node: int,
    bounds: tuple[float, float],
    flaw: Flaw,
    pruning: Pruning,
    reads: list[int],
    worth: dict[int, float],
) -> float:
    """Adds to `reads`, and to the `worth` of each node that is searched."""
    if not tree.children[node]:
        reads.append(node)
        return tree.values[node]
    player, (alpha, beta) = tree.players[node], bounds
    role = player if node else "root"
    values = [0.0] if role in flaw.starts_at_zero else []
    for child in tree.children[node][:: -1 if pruning.reverse else 1]:
        handed = (beta, alpha) if role in flaw.swaps_bounds else (alpha, beta)
        worth[child] = _value(tree, child, handed, flaw, pruning, reads, worth)
        values.append(worth[child])
        alpha, beta = (max(alpha, *values), beta) if player == "max" else (alpha, min(beta, *values))
        if role in flaw.leaves_loop or cuts(pruning, alpha, beta):
            break
    return flaw.chance(values) if player == "chance" else max(values) if player == "max" else min(values)
