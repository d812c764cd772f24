"""Whether each waiting state got its chance, over many runs on one tree.

An *opening* is the first choice after the start, or the first two. Right code makes each with at least a
known probability, however it draws, so the number of runs that show it is at least binomial.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from grader.kinds.strategy.case import FEW_RUNS, StrategyCase

RISK = 1e-10
"""The most that one opening adds to the chance that right code fails."""
LEAST_SHARE = 0.5
"""Of an equal share, for a second choice. Random places in a queue give 1, random priorities 2/3 or more."""


class Opening(NamedTuple):
    states: tuple[int, ...]
    seen: int
    least: int

    @property
    def is_too_rare(self) -> bool:
        return self.seen < self.least


def shows_chance(case: StrategyCase) -> bool:
    """No goal may cut a run short within its opening."""
    problem = case.problem
    deep = problem.fewest_steps is None or problem.fewest_steps > 2
    return case.runs > FEW_RUNS and problem.is_tree and deep and len(problem.edges[0]) > 1


def openings(case: StrategyCase, traces: Iterable[tuple[list[int], int]]) -> list[Opening]:
    """From each different trace, with the number of runs that left it. First choices come first."""
    seen: Counter[tuple[int, ...]] = Counter()
    for trace, count in traces:
        choices = tuple(dict.fromkeys(trace))[1:3]
        seen.update(dict.fromkeys({choices[:1], choices}, count))
    return [
        Opening(states, seen[states], fewest_runs(case.runs, chance)) for states, chance in _chances(case)
    ]


def _chances(case: StrategyCase) -> Iterator[tuple[tuple[int, ...], float]]:
    edges = case.problem.edges
    firsts = [state for state, _ in edges[0]]
    yield from (((first,), 1 / len(firsts)) for first in firsts)
    for first in firsts:
        seconds = [*(state for state in firsts if state != first), *(state for state, _ in edges[first])]
        yield from (((first, second), LEAST_SHARE / len(firsts) / len(seconds)) for second in seconds)


@cache
def fewest_runs(runs: int, chance: float) -> int:
    """The greatest count that an event of this chance falls short of with probability RISK or less."""
    tail = 0.0
    for count in range(runs + 1):
        ways = math.lgamma(runs + 1) - math.lgamma(count + 1) - math.lgamma(runs - count + 1)
        tail += math.exp(ways + count * math.log(chance) + (runs - count) * math.log1p(-chance))
        if tail > RISK:
            return count
    return runs
