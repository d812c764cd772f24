"""A weighted graph, written as a list of edges."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

NAME = r"\w[\w'.]*(?: +[^\W\d][\w'.]*)*"
COST = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
EDGE = re.compile(rf"({NAME})\s*(<->|--|->|>|-)\s*({NAME})(?:(?:\s*[:=]\s*|\s+)({COST}))?")
SIGNS = str.maketrans({"–": "-", "—": "-", "↔": "-", "→": ">", "\xa0": " "})


@dataclass
class Graph:
    start: str
    goals: frozenset[str]
    edges: dict[str, list[tuple[str, float]]]
    estimates: dict[str, float] = field(default_factory=dict)

    @classmethod
    def parse(
        cls,
        text: str,
        start: str = "S",
        goals: str | Iterable[str] = "G",
        estimates: Mapping[str, float] | None = None,
    ) -> "Graph":
        """`S-A 2` is an edge both ways and `A>G 2` an edge one way. The cost defaults to 1.

        Edges are separated by commas, semicolons or lines. Successors come in the order written.
        """
        ends = [goals] if isinstance(goals, str) else list(goals)
        edges: dict[str, list[tuple[str, float]]] = {start: []}
        for written in filter(None, map(str.strip, re.split(r"[,;\r\n\ufeff]", text))):
            source, arrow, target, cost = _edge(written)
            edges.setdefault(source, []).append((target, cost))
            edges.setdefault(target, [])
            if arrow not in (">", "->") and source != target:
                edges[target].append((source, cost))
        for goal in ends:
            edges.setdefault(goal, [])
        for state in estimates or {}:
            if state not in edges:
                raise ValueError(f"there is an estimate for {state!r}, which is not in the graph")
        return cls(start, frozenset(ends), edges, dict(estimates or {}))

    def is_goal(self, state: str) -> bool:
        return state in self.goals

    def successors(self, state: str) -> list[tuple[str, float]]:
        return list(self.edges[state])

    def estimate(self, state: str) -> float:
        return self.estimates.get(state, 0)


def _edge(written: str) -> tuple[str, str, str, float]:
    found = EDGE.fullmatch(written.translate(SIGNS))
    try:
        cost = float(found[4] or 1) if found else math.nan
    except ValueError:
        cost = math.nan
    if found is None or not 0 <= cost < math.inf or found[3].lower().endswith((" inf", " nan")):
        raise ValueError(f"cannot read the edge {written!r}; write `S-A 2` or `S>A 2`, costing 0 or more")
    return found[1], found[2], found[3], int(cost) if cost.is_integer() else cost
