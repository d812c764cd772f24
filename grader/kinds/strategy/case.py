"""A search problem with the width, the limit and the number of runs that a strategy may need."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from grader.kinds.search.case import SearchCase, less
from grader.kinds.search.simpler import simpler_cases

FEW_RUNS = 3
MOST_RUNS = 5000
MOST_WORK = 1500
"""A search that keeps no visited set is run only where it needs at most so many expansions."""


class Posed(NamedTuple):
    """What a generator returns to choose the settings. A bare problem gets these."""

    problem: Any
    width: int = 2
    limit: int | None = None
    """Defaults to the fewest steps to a goal, or to 3 where there is no path."""
    runs: int = FEW_RUNS


@dataclass(frozen=True)
class StrategyCase:
    problem: SearchCase
    width: int
    limit: int
    runs: int

    @classmethod
    def of(cls, source: Any) -> "StrategyCase":
        given, width, limit, runs = source if isinstance(source, Posed) else Posed(source)
        problem = SearchCase.of(given)
        if limit is None:
            limit = 3 if problem.fewest_steps is None else problem.fewest_steps
        if width < 1 or limit < 0 or not 1 <= runs <= MOST_RUNS:
            raise ValueError(
                f"`width` must be 1 or more, `limit` 0 or more, and `runs` from 1 to {MOST_RUNS:,}"
            )
        return cls(problem, width, limit, runs)

    def simpler(self, with_limit: bool) -> Iterator["StrategyCase"]:
        """A path that loses a step needs a limit that loses one too."""
        limits = [self.limit, *[self.limit - 1] * (with_limit and self.limit > 0)]
        for problem in simpler_cases(self.problem):
            yield from (replace(self, problem=problem, limit=limit) for limit in limits)

    @cached_property
    def walks_within_limit(self) -> int:
        """The expansions of a depth-limited search with no check for cycles, counted until too many."""
        level, total = Counter([0]), 0
        for _ in range(self.limit + 1):
            if (total := total + level.total()) > MOST_WORK or not level:
                break
            above, level = level, Counter()
            for state, walks in above.items():
                for successor, _cost in self.problem.edges[state]:
                    level[successor] += walks
        return total

    @cached_property
    def paths_within_bounds(self) -> int:
        """The expansions of IDA* if it is unlucky in its last pass, counted until too many."""
        problem, h = self.problem, self.problem.estimates
        # A path's peak is the greatest f along it. Each peak is one pass's bound, and admits those up to it.
        paths: list[tuple[frozenset[int], int, float, float]] = [(frozenset([0]), 0, 0, h[0])]
        for states, last, g, peak in paths:  # grows as paths are found
            if len(paths) > MOST_WORK:
                return len(paths)
            paths += [
                (states | {to}, to, g + cost, max(peak, g + cost + h[to]))
                for to, cost in problem.edges[last]
                if to not in states and not less(problem.remaining[0], g + cost + h[to])
            ]
        peaks = sorted(peak for *_, peak in paths)
        return sum(bisect_right(peaks, bound) for bound in set(peaks))
