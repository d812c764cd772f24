"""What can go wrong only where there are several ghosts, a depth limit and an evaluation function."""

from collections.abc import Sequence

from grader.kinds.base import Fault, Garbled, Trial
from grader.kinds.game.diagnosis import is_modest
from grader.kinds.game.judging import GameRun, needed_reads
from grader.kinds.game.rounds.case import RoundsCase
from grader.rules.game_tree import Pruning
from grader.text import plural

CAUSES = {
    "stopped-above-limit": "stops-above-limit",
    "went-past-limit": "goes-past-limit",
    "read-the-score": "ignores-evaluation-function",
}
"""From a fault's code to the mistake that it shows."""
RECOGNISED = frozenset({*CAUSES.values(), "depth-counts-moves", "moves-out-of-turn", "ignores-game-over"})
DEPTH_RULE = "One unit of depth is one move by every agent. A search stops after `self.depth` such rounds."


class AgentRun(GameRun):
    evaluated: tuple[int, int] | None = None
    """The first state that was evaluated but is no leaf: the node at or above it, and the moves made."""
    scored: tuple[int, int] | None = None
    """The same, for `getScore` where the game is not over."""
    scored_leaf: int | None = None
    """The first leaf at the limit whose score it read, if it evaluated none there."""
    out_of_turn: bool = False
    looked_at_leaf: bool = False
    """Whether it asked for the board at a leaf, which ends the run."""


def cause(case: RoundsCase, run: AgentRun) -> Fault | None:
    """Why a run read the wrong leaves, if it valued other states instead. Alone, that is no fault."""
    if (valued := run.evaluated or run.scored) is None:
        return None
    node, moves = valued
    if not 0 <= node < len(case.states):
        raise Garbled
    limit = f"with {case.agents} agents, depth {case.depth} is {plural(case.limit, 'move')}"
    hint = "After whose move does your depth change, and what do you compare it with?"
    if moves > case.limit:
        fact = f"You searched on past {case.name(node)} to move {moves}; {limit}."
        return Fault("order", "went-past-limit", fact, DEPTH_RULE, hint)
    if moves < case.limit:
        unseen = set(case.tree.below(node)).isdisjoint(run.reads)
        fact = f"You evaluated {case.name(node)} after {plural(moves, 'move')}; {limit}."
        return Fault("order", "stopped-above-limit", fact, DEPTH_RULE, hint) if unseen else None
    return score_fault(case, node, "order") if node not in run.reads else None


def score_fault(case: RoundsCase, leaf: int, check: str) -> Fault:
    """The score was taken for the worth of a leaf at the depth limit."""
    if not 0 <= leaf < len(case.states):
        raise Garbled
    fact = f"You took `getScore()` of {case.name(leaf)}, and never evaluated it."
    rule = (
        "A state at the depth limit is worth `self.evaluationFunction(state)`, which need not be its score."
    )
    return Fault(check, "read-the-score", fact, rule, "What do you return at a leaf?")


def mistakes(pruning: Pruning, probes: Sequence[Trial[RoundsCase, AgentRun]]) -> list[str]:
    trials = [
        (probe.content, probe.run, {fault.code for fault in probe.verdict.faults})
        for probe in probes
        if is_modest(probe.content)
    ]
    if any(run.out_of_turn for _, run, _ in trials):
        return ["moves-out-of-turn"]
    always_evaluates = all(run.reads and run.scored_leaf is None for _, run, _ in trials)
    if all(run.looked_at_leaf for _, run, _ in trials) and not always_evaluates:
        return ["ignores-evaluation-function"]
    found = {CAUSES[code] for _, _, codes in trials for code in codes if code in CAUSES}
    # Counting may begin with Pacman's first move, or after it.
    counted = {run.evaluated[1] - case.depth for case, run, _ in trials if run.evaluated}
    if found == {"stops-above-limit"} and counted in ({0}, {1}):
        return ["depth-counts-moves"]
    if found:
        return [*found] if len(found) == 1 else []
    blind = all(_misses_an_ending(case, run, pruning) or not codes for case, run, codes in trials)
    always = all(codes for case, _, codes in trials if _endings(case, pruning))
    return ["ignores-game-over"] if blind and always else []


def _endings(case: RoundsCase, pruning: Pruning) -> set[int]:
    """The finished games above the limit that a search must read."""
    return {leaf for leaf in needed_reads(case.tree, pruning) if case.levels[leaf] < case.limit}


def _misses_an_ending(case: RoundsCase, run: AgentRun, pruning: Pruning) -> bool:
    return bool(_endings(case, pruning).difference(run.reads))
