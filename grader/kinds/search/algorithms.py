"""Each search algorithm's rule, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from grader.assignment.settings import Conventions
from grader.kinds.search.case import SearchCase
from grader.kinds.search.frontiers import Branch, Frontier, Passes, Ranked


@dataclass(frozen=True)
class Algorithm:
    name: str
    frontiers: Callable[[SearchCase, Conventions], list[Frontier]]
    """A trace must follow one of these from start to end."""
    measure: Literal["depth", "g", "h", "f"]
    rule: str
    hint: str
    best: Literal["steps", "cost"] | None = None
    """What the path must have the least of."""
    informed: bool = False
    repeat_slack: int = 1
    """Multiplies the length at which a trace shows that there is no working visited set."""
    backtracks: bool = False
    """Whether right code may ask for a state's successors again on returning to it."""

    @property
    def stops_late(self) -> bool:
        """Whether the goal must be a legal pick, not merely waiting."""
        return self.best == "cost"


def _branches(case: SearchCase, conventions: Conventions) -> list[Frontier]:
    markings = (False, True) if conventions.depth_first_marking == "either" else (False,)
    return [Branch(case, conventions.ties, on_push=on_push) for on_push in markings]


DEPTH_FIRST = Algorithm(
    "Depth-first search",
    _branches,
    "depth",
    rule="Depth-first search goes on from the deepest state on its branch that has a successor waiting.",
    hint="Which end of your frontier do you take from, and when do you mark a state as seen?",
    backtracks=True,
)
BREADTH_FIRST = Algorithm(
    "Breadth-first search",
    lambda case, conventions: [Ranked(case, conventions.ties, lambda g, h: g, unit=True)],
    "depth",
    rule="Breadth-first search expands a waiting state of the least depth.",
    hint="Which end of your frontier do you take from?",
    best="steps",
)
ITERATIVE_DEEPENING = Algorithm(
    "Iterative deepening",
    lambda case, conventions: [Passes(case, conventions.ties)],
    "depth",
    rule="Iterative deepening makes whole depth-first passes from the start, each one level deeper.",
    hint="How does your limit change between passes, and what does each pass start from?",
    best="steps",
    backtracks=True,
)
UNIFORM_COST = Algorithm(
    "Uniform-cost search",
    lambda case, conventions: [Ranked(case, conventions.ties, lambda g, h: g, reopens=True)],
    "g",
    rule="Uniform-cost search expands a waiting state with the least g, the cost of the best path known.",
    hint="Work out each waiting state's g by hand. What does your frontier hold for it?",
    best="cost",
)
GREEDY_BEST_FIRST = Algorithm(
    "Greedy best-first search",
    lambda case, conventions: [Ranked(case, conventions.ties, lambda g, h: h)],
    "h",
    rule="Greedy best-first search expands a waiting state with the least h.",
    hint="What is your frontier ordered by?",
    informed=True,
    repeat_slack=4,  # the textbook's version expands a state again for each cheaper path to it
)
A_STAR = Algorithm(
    "A*",
    lambda case, conventions: [Ranked(case, conventions.ties, lambda g, h: g + h, reopens=True)],
    "f",
    rule="A* expands a waiting state with the least f = g + h.",
    hint="Work out each waiting state's f by hand. What does your frontier hold for it?",
    best="cost",
    informed=True,
)

ALGORITHMS = {
    "depth_first": DEPTH_FIRST,
    "breadth_first": BREADTH_FIRST,
    "iterative_deepening": ITERATIVE_DEEPENING,
    "uniform_cost": UNIFORM_COST,
    "greedy_best_first": GREEDY_BEST_FIRST,
    "a_star": A_STAR,
}
