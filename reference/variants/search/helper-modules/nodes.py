"""A state with the way to it."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, order=True)
class Node:
    state: Any
    cost: float = 0
    before: tuple[Any, ...] = ()

    def path(self) -> list[Any]:
        return [*self.before, self.state]

    def children(self, problem: Any) -> list["Node"]:
        way = (*self.before, self.state)
        return [
            Node(state, self.cost + cost, way)
            for state, cost in problem.successors(self.state)
            if state not in way
        ]
