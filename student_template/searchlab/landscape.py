"""What a local search is handed, and a small such problem written out state by state."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic, Protocol

from searchlab.graph import Graph
from searchlab.protocols import S


class LocalProblem(Protocol[S]):
    def cost(self, state: S) -> float:
        """Never negative. A state that costs 0 is a solution."""
        ...

    def neighbours(self, state: S) -> list[S]:
        """The other states that are one move away, each once, in a fixed order."""
        ...

    def random_state(self, rng: Random) -> S: ...


@dataclass
class Landscape(Generic[S]):
    costs: dict[S, float]
    links: dict[S, list[S]]

    @staticmethod
    def parse(links: str, costs: Mapping[str, float]) -> "Landscape[str]":
        """`A-B` makes two states neighbours of each other, and `A>B` makes B a neighbour of A only."""
        if not costs or not all(0 <= cost < math.inf for cost in costs.values()):
            raise ValueError("a landscape needs at least one state, and every cost must be 0 or more")
        edges = Graph.parse(links, start=next(iter(costs)), goals=()).edges
        for state, steps in edges.items():
            if state not in costs:
                raise ValueError(f"the state {state!r} has no cost")
            if len({other for other, _ in steps} - {state}) < len(steps):
                raise ValueError(f"{state!r} is linked to itself, or twice to one state")
        return Landscape(
            dict(costs), {state: [other for other, _ in edges.get(state, [])] for state in costs}
        )

    def __contains__(self, state: object) -> bool:
        return state in self.costs

    def cost(self, state: S) -> float:
        return self.costs[state]

    def neighbours(self, state: S) -> list[S]:
        return list(self.links[state])

    def random_state(self, rng: Random) -> S:
        return rng.choice(list(self.costs))
