"""A search problem laid out in full, with its states numbered, and the facts that judging needs."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.kinds.plain_data import plain_if_foreign
from searchlab.graph import Graph
from searchlab.maze import Maze

MOST_STATES = 100_000
TOLERANCE = 1e-9

Edges = tuple[tuple[tuple[int, float], ...], ...]


def less(a: float, b: float) -> bool:
    """Whether a is below b by more than rounding."""
    return a < b and b - a > TOLERANCE * max(1, abs(a))


@dataclass(frozen=True)
class SearchCase:
    """The start is state 0."""

    states: tuple[Any, ...]
    edges: Edges
    goals: frozenset[int]
    estimates: tuple[float, ...]
    drawing: str = ""
    """The maze, if it is one."""
    diagonal: bool = False

    @classmethod
    def of(cls, problem: Any) -> "SearchCase":
        """From any Problem. Its `estimate` method, if it has one, is the heuristic."""
        states = list(dict.fromkeys([problem.start, *(problem.edges if isinstance(problem, Graph) else ())]))
        numbers = {state: number for number, state in enumerate(states)}
        edges = []
        for state in states:  # grows as states are found
            steps = list(problem.successors(state))
            for successor, cost in steps:
                if not 0 <= cost < math.inf:
                    raise ValueError(f"the step from {state!r} to {successor!r} costs {cost}; use 0 or more")
                if numbers.setdefault(successor, len(states)) == len(states):
                    states.append(successor)
            if len(states) > MOST_STATES:
                raise ValueError(f"the problem has more than the limit of {MOST_STATES:,} states")
            edges.append(tuple((numbers[successor], cost) for successor, cost in steps))
        estimate = getattr(problem, "estimate", lambda state: 0)
        return cls(
            plain_if_foreign(problem, tuple(states)),
            plain_if_foreign(problem, tuple(edges)),
            frozenset(number for number, state in enumerate(states) if problem.is_goal(state)),
            plain_if_foreign(problem, tuple(map(estimate, states))),
            *((str(problem), problem.diagonal) if isinstance(problem, Maze) else ("", False)),
        )

    def name(self, state: int) -> str:
        return str(self.states[state])

    def route(self, path: Iterable[int], most: int = 12) -> str:
        names = [self.name(state) for state in path]
        return " → ".join(names if len(names) <= most else [*names[: most - 2], "…", names[-1]])

    def step_cost(self, source: int, target: int) -> float:
        """Infinite where there is no such edge."""
        return min((cost for state, cost in self.edges[source] if state == target), default=math.inf)

    def path_cost(self, path: Sequence[int]) -> float:
        return sum(map(self.step_cost, path, path[1:]))

    @cached_property
    def edge_count(self) -> int:
        return sum(map(len, self.edges))

    @cached_property
    def depths(self) -> dict[int, int]:
        """The fewest steps to each reachable state."""
        depths, found = {0: 0}, [0]
        for state in found:
            for successor, _ in self.edges[state]:
                if successor not in depths:
                    depths[successor] = depths[state] + 1
                    found.append(successor)
        return depths

    @cached_property
    def fewest_steps(self) -> int | None:
        return min((self.depths[goal] for goal in self.goals if goal in self.depths), default=None)

    @property
    def solvable(self) -> bool:
        return self.fewest_steps is not None

    @cached_property
    def remaining(self) -> list[float]:
        """The least cost from each state to a goal."""
        arriving: list[list[tuple[int, float]]] = [[] for _ in self.states]
        for source, steps in enumerate(self.edges):
            for target, cost in steps:
                arriving[target].append((source, cost))
        least = [math.inf] * len(self.states)
        heap: list[tuple[float, int]] = [(0, goal) for goal in sorted(self.goals)]
        while heap:
            distance, state = heapq.heappop(heap)
            if least[state] == math.inf:
                least[state] = distance
                for source, cost in arriving[state]:
                    heapq.heappush(heap, (distance + cost, source))
        return least

    @cached_property
    def admissible(self) -> bool:
        pairs = zip(self.estimates, self.remaining, strict=True)
        return all(h >= 0 and not less(true, h) for h, true in pairs)

    @cached_property
    def consistent(self) -> bool:
        h = self.estimates
        return self.admissible and not any(
            less(cost + h[target], h[source])
            for source, steps in enumerate(self.edges)
            for target, cost in steps
        )

    @cached_property
    def is_tree(self) -> bool:
        """Whether there is exactly one walk to each reachable state."""
        return sum(len(self.edges[state]) for state in self.depths) == len(self.depths) - 1

    @cached_property
    def tables(self) -> tuple[Any, ...]:
        """For the student's process. Every task sends this same object, so a job holds it once."""
        states = self.states
        successors = {
            state: (number, tuple((states[target], cost) for target, cost in self.edges[number]))
            for number, state in enumerate(states)
        }
        goals = frozenset(states[goal] for goal in self.goals)
        return states[0], goals, successors, dict(zip(states, self.estimates, strict=True))
