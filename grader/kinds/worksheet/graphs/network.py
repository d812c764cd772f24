"""The graph or maze that a question is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict

from grader.rules.graph import StateGraph
from grader.scenes import BoardPicture, GraphPicture
from grader.text import listing

Edge = tuple[str, str, float]
Grid = Sequence[Sequence[str]]
WALL = "#"


class NumbersShown(TypedDict):
    """The numbers that a picture needs."""

    costs: bool
    estimates: bool


@dataclass(frozen=True)
class Network:
    states: Sequence[str]
    edges: Sequence[Edge]
    start: str = "S"
    goals: Sequence[str] = ("G",)
    estimates: Mapping[str, float] = field(default_factory=dict)
    directed: bool = False
    grid: Grid = ()
    """For a maze: the name of each square, or `#`."""

    @staticmethod
    def of_maze(grid: Grid, start: str = "S", goal: str = "G") -> "Network":
        """Moves go up, down, left and right and cost 1; the estimate is the Manhattan distance."""
        at = {(y, x): name for y, row in enumerate(grid) for x, name in enumerate(row) if name != WALL}
        goal_y, goal_x = next(square for square, name in at.items() if name == goal)
        edges = [
            (name, at[beside], 1)
            for (y, x), name in at.items()
            for beside in ((y, x + 1), (y + 1, x))
            if beside in at
        ]
        estimates = {name: abs(y - goal_y) + abs(x - goal_x) for (y, x), name in at.items()}
        return Network(list(at.values()), edges, start, [goal], estimates, grid=grid)

    @property
    def goal(self) -> str:
        """The goal, or the goals in words."""
        return listing(self.goals, "or")

    @cached_property
    def arcs(self) -> list[Edge]:
        """Every step that can be taken, so both ways along an undirected edge."""
        return [*self.edges, *(() if self.directed else ((b, a, cost) for a, b, cost in self.edges))]

    @cached_property
    def successors(self) -> dict[str, dict[str, float]]:
        """In alphabetical order, with the cost of each."""
        found: dict[str, dict[str, float]] = {state: {} for state in self.states}
        for a, b, cost in sorted(self.arcs, key=lambda arc: arc[1].lower()):
            found[a][b] = cost
        return found

    @property
    def alphabetical(self) -> list[str]:
        return sorted(self.states, key=str.lower)

    def estimate(self, state: str) -> float:
        return self.estimates.get(state, 0)

    @cached_property
    def names(self) -> list[str]:
        """The states as `numbered` numbers them."""
        return sorted(self.states, key=lambda state: state != self.start)

    @cached_property
    def numbered(self) -> StateGraph:
        """The graph for the rules. Its states are places in the alphabet, by which ties are broken."""
        numbers = {name: number for number, name in enumerate(self.names)}
        places = {name: place for place, name in enumerate(self.alphabetical)}
        return StateGraph(
            tuple(places[name] for name in numbers),
            tuple(
                tuple((numbers[to], cost) for to, cost in self.successors[name].items()) for name in numbers
            ),
            frozenset(numbers[goal] for goal in self.goals),
            tuple(map(self.estimate, numbers)),
        )

    @cached_property
    def remaining(self) -> dict[str, float]:
        """The cost of a cheapest path from each state to the goal."""
        costs = dict(zip(self.names, self.numbered.remaining, strict=True))
        return {state: costs[state] for state in self.states}

    def overestimated(self) -> list[str]:
        """The states that show the heuristic not to be admissible."""
        among = map(self.names.index, self.states)
        return [self.names[state] for state in self.numbered.overestimated(among)]

    def steep_steps(self) -> list[tuple[str, str, float]]:
        """The steps that show it not to be consistent."""
        steps = self.numbered.steep_steps(range(len(self.names)))
        return sorted((self.names[source], self.names[target], cost) for source, target, cost in steps)

    def givens(self, *, estimates: bool) -> dict[str, Any]:
        graph: dict[str, Any] = {
            "states": self.alphabetical,
            "edges": [{"from": a, "to": b, "cost": cost} for a, b, cost in sorted(self.edges)],
            "directed": self.directed,
            "start": self.start,
            **({"goal": self.goal} if len(self.goals) == 1 else {"goals": list(self.goals)}),
        }
        if estimates:
            graph["estimates"] = {state: self.estimate(state) for state in graph["states"]}
        return {"graph": graph} | ({"maze": [list(row) for row in self.grid]} if self.grid else {})

    def place(self, state: str) -> int:
        return self.states.index(state)

    def graph_picture(
        self, *, costs: bool, estimates: bool, states: Iterable[str] = (), edges: Iterable[Sequence[str]] = ()
    ) -> GraphPicture:
        """The graph, with `states` and `edges` marked."""
        return GraphPicture(
            names=list(self.states),
            edges=[(self.place(a), self.place(b), cost) for a, b, cost in self.arcs],
            start=self.place(self.start) if self.start else None,
            goals=[self.place(goal) for goal in self.goals],
            estimates=[self.estimate(state) for state in self.states] if estimates else None,
            show_costs=costs,
            marked_states=[self.place(state) for state in states],
            marked_edges=[(self.place(a), self.place(b)) for a, b in edges],
        )

    def maze_picture(self, marked: Iterable[str] = ()) -> BoardPicture:
        squares = {name: (y, x) for y, row in enumerate(self.grid) for x, name in enumerate(row)}
        return BoardPicture(
            cells=[list(row) for row in self.grid], marked_cells=[squares[state] for state in marked]
        )

    def picture(self, *, costs: bool, estimates: bool) -> GraphPicture | BoardPicture:
        if self.grid:
            return self.maze_picture([self.start, *self.goals])
        return self.graph_picture(costs=costs, estimates=estimates)
