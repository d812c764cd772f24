"""A heuristic on any problem: `h(state, problem)` is asked about every state of the problem."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, Self

from grader.kinds.search.case import SearchCase
from grader.kinds.world import World, carried
from searchlab.effort import expansions


@dataclass(frozen=True)
class OwnSurvey:
    """Some states of one problem, the nearest to a goal first, and the steps between them."""

    world: World
    states: tuple[Any, ...]
    bounds: tuple[float, ...]
    """The least cost from each to a goal."""
    goals: frozenset[int]
    links: tuple[tuple[int, int, float], ...]
    start: int | None
    """None where these are not all of the problem's states."""

    @classmethod
    def of(cls, problem: Any) -> Self:
        if not all(hasattr(problem, member) for member in ("start", "is_goal", "successors")):
            raise ValueError("a heuristic's generator must return a problem: see `searchlab/protocols.py`")
        case = SearchCase.of(problem)
        if (world := case.world or carried(problem, ())[0]) is None:
            raise ValueError("the problem cannot be pickled; define its class at the top level of its file")
        order = sorted(range(len(case.states)), key=case.remaining.__getitem__)
        new = {old: number for number, old in enumerate(order)}
        return cls(
            world,
            tuple(case.states[old] for old in order),
            tuple(case.remaining[old] for old in order),
            frozenset(new[goal] for goal in case.goals),
            tuple((new[old], new[target], cost) for old in order for target, cost in case.edges[old]),
            new[0],
        )

    @property
    def steps(self) -> tuple[Sequence[int], Sequence[int], Sequence[float]]:
        """Their sources, targets and costs."""
        sources, targets, costs = zip(*self.links, strict=True) if self.links else ((), (), ())
        return sources, targets, costs

    def state(self, number: int) -> Any:
        return self.states[number]

    def is_goal(self, number: int) -> bool:
        return number in self.goals

    def effort(self, values: Sequence[float], most: int) -> int:
        """The states that A* must expand from the start, with these estimates."""
        if self.start is None or math.isinf(self.bounds[self.start]):
            return 0
        edges: dict[Any, list[Any]] = {number: [] for number in range(len(self.states))}
        for source, target, cost in self.links:
            edges[source].append((target, cost))
        is_whole = all(cost == int(cost) for _, _, cost in self.links)
        problem: Any = SimpleNamespace(start=self.start, successors=edges.__getitem__)
        return expansions(problem, values.__getitem__, self.bounds[self.start], most, rounds_up=is_whole)

    def only(self, kept: Sequence[int]) -> Self:
        new = {old: number for number, old in enumerate(kept)}
        return replace(
            self,
            states=tuple(self.states[old] for old in kept),
            bounds=tuple(self.bounds[old] for old in kept),
            goals=frozenset(new[goal] for goal in self.goals if goal in new),
            links=tuple((new[a], new[b], cost) for a, b, cost in self.links if a in new and b in new),
            start=None,
        )

    def parts(self) -> Iterator[Self]:
        """The states in runs that double in length, each with those that they step to."""
        if len(self.states) <= 2:
            yield from (self.only([number]) for number in range(len(self.states)))
            return
        first = 0
        while first < len(self.links):
            run = self.links[first : (first := max(1, 2 * first))]
            if len(kept := sorted({end for link in run for end in link[:2]})) < len(self.states):
                yield self.only(kept)
