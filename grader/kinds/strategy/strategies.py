"""Each strategy's rule, as data."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.kinds.strategy.case import StrategyCase
from grader.kinds.strategy.passes import Deepening, Limited
from grader.kinds.strategy.rules import Beam, Climb, Lottery, Rule, Walk


@dataclass(frozen=True)
class Strategy:
    parameters: tuple[str, ...]
    """Those after the problem."""
    rules: Callable[[StrategyCase], list[Rule]]
    """A trace must follow one of these from start to end."""
    rule: str
    hint: str
    complete: bool = True
    """Whether it finds a path wherever there is one that it is allowed to take."""
    work: Callable[[StrategyCase], int] | None = None
    """The most expansions of a strategy that keeps no visited set. Its order is judged on trees alone."""
    conventions: tuple[str, ...] = ()


STALE_ENTRIES = (
    "Expanding a state again costs nothing if a stale entry on your stack or list explains it. "
    "Repeating more than that does."
)


GREEDY_WALK = Strategy(
    ("heuristic",),
    lambda case: [Walk(case)],
    "A greedy walk moves to the successor with the least h that it has not visited, and never turns back.",
    "Which states does your code choose among, and what does it do when there are none?",
    complete=False,
)
HILL_CLIMBING = Strategy(
    ("heuristic",),
    lambda case: [Climb(case, on_push=False), Climb(case, on_push=True)],
    "Hill climbing is depth-first search that tries a state's successors in order of h, the least first.",
    "Which entries does your code sort, and from which end does it take the next?",
    conventions=(
        "Hill climbing may mark a state as seen when it is pushed or when it is expanded.",
        STALE_ENTRIES,
    ),
)
BEAM_SEARCH = Strategy(
    ("heuristic", "width"),
    lambda case: [Beam(case, returns=True), Beam(case, returns=False)],
    "Beam search expands a whole level, then keeps the `width` new successors with the least h as the next.",
    "Write out each level's candidates by hand. Which does your code keep?",
    complete=False,
    conventions=(
        "A state that the beam dropped may be a candidate again on a later level, always or never.",
    ),
)
NONDETERMINISTIC = Strategy(
    ("rng",),
    lambda case: [Lottery(case)],
    "Nondeterministic search expands a waiting state, chosen at random, and expands no state twice.",
    "What does your list of waiting states hold at this step?",
    conventions=(STALE_ENTRIES,),
)
DEPTH_LIMITED = Strategy(
    ("limit",),
    lambda case: [Limited(case)],
    "Depth-limited search is depth-first search through every path of at most `limit` steps.",
    "What depth does your code give the start, and what does it compare with the limit?",
    work=lambda case: case.walks_within_limit,
)
IDA_STAR = Strategy(
    ("heuristic",),
    lambda case: [Deepening(case)],
    "Each pass of IDA* goes depth first from the start through the states whose f = g + h is within the "
    "bound. The next bound is the least f that was beyond it.",
    "Work out each state's f by hand. What bound does your code use in each pass?",
    work=lambda case: case.paths_within_bounds,
)

STRATEGIES = {
    "greedy_walk": GREEDY_WALK,
    "hill_climbing": HILL_CLIMBING,
    "beam_search": BEAM_SEARCH,
    "nondeterministic_search": NONDETERMINISTIC,
    "depth_limited": DEPTH_LIMITED,
    "ida_star": IDA_STAR,
}
