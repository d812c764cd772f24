"""What the questions that trace one algorithm share."""

import math
import re
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from pydantic import Field

from grader.kinds.worksheet.graphs.network import Network, NumbersShown
from grader.kinds.worksheet.graphs.options import GraphOptions, network_from
from grader.kinds.worksheet.graphs.searches import AlgorithmName, Method, Route, SolvedRun, Ties, run
from grader.kinds.worksheet.graphs.wording import TITLES, USES_COSTS, USES_ESTIMATES, described
from grader.kinds.worksheet.parsing import names
from grader.kinds.worksheet.question import Question, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.conventions import Conventions
from grader.scenes import Scene, Table

A = TypeVar("A")
CONFUSIONS: dict[AlgorithmName, dict[str, dict[str, Any]]] = {
    "depth-first": {"wrong-frontier": {"algorithm": "breadth-first"}},
    "breadth-first": {"wrong-frontier": {"algorithm": "depth-first"}},
    "uniform-cost": {
        "goal-test-on-generation": {"stops_on_sight": True},
        "never-improves-queued": {"improves": False},
    },
    "greedy": {"ignores-heuristic": {"algorithm": "uniform-cost"}},
    "a-star": {
        "goal-test-on-generation": {"stops_on_sight": True},
        "never-improves-queued": {"improves": False},
        "ignores-heuristic": {"algorithm": "uniform-cost"},
        "ignores-path-cost": {"algorithm": "greedy"},
    },
}


class TraceOptions(GraphOptions):
    algorithm: AlgorithmName
    ties: Ties | None = None
    width: int = Field(2, ge=1, le=5)
    hard: bool = False
    """Asks that each usual mistake with this algorithm gives a wrong answer of its own."""


def usual_ties(algorithm: AlgorithmName) -> Ties:
    """A written question needs one tie-break, so `any` stands for the one that textbooks use."""
    return "fifo" if algorithm == "breadth-first" else "alphabetical"


@dataclass(frozen=True)
class Traced(Question[A]):
    network: Network
    method: Method

    family = "graph"

    @classmethod
    def draw(cls, options: GraphOptions, rng: StableRandom) -> Network:
        return network_from(options, rng)

    @classmethod
    def pose(cls, figure: Network, options: Any, conventions: Conventions, rng: StableRandom) -> Self:
        if options.algorithm in USES_ESTIMATES and not figure.estimates:
            raise Unsuitable(f"{TITLES[options.algorithm]} needs `estimates`")
        ties = usual_ties(options.algorithm) if conventions.ties == "any" else conventions.ties
        return cls(figure, Method(options.algorithm, options.ties or ties, options.width))

    def is_fair(self, options: Any) -> bool:
        if self.network.grid and math.inf in self.network.remaining.values():
            return False  # a square that is walled off makes the maze smaller than everyone else's
        return self.is_typical(options) and (not options.hard or self.tells_mistakes_apart())

    @abstractmethod
    def is_typical(self, options: Any) -> bool:
        """Whether the run is as long as everyone else's, and unlike the runs of other algorithms."""

    @abstractmethod
    def outcome(self, made: SolvedRun) -> str:
        """The answer of someone who made this run."""

    @cached_property
    def right(self) -> SolvedRun:
        return run(self.network, self.method)

    def solution(self) -> str:
        return self.outcome(self.right)

    def tells_mistakes_apart(self) -> bool:
        wrong = [typed for mistake_id, typed in self.mistakes().items() if mistake_id != "other-tie-break"]
        return len({self.read(typed) for typed in [self.solution(), *wrong]}) == 1 + len(wrong)

    def differs_from(self, rivals: Iterable[AlgorithmName]) -> bool:
        """Whether none of the other algorithms gives the right answer."""
        alike = {"breadth-first", "uniform-cost"} if self.network.grid else set()  # every step costs 1
        algorithm, right = self.method.algorithm, self.read(self.solution())
        return all(
            self.read(self.outcome(run(self.network, Method(rival, usual_ties(rival))))) != right
            for rival in rivals
            if rival != algorithm and not {rival, algorithm} <= alike
        )

    def mistakes(self) -> dict[str, str]:
        changes = {"other-tie-break": {"backwards": True}} | CONFUSIONS.get(self.method.algorithm, {})
        found = {}
        for mistake_id, change in changes.items():
            try:
                found[mistake_id] = self.outcome(run(self.network, replace(self.method, **change)))
            except Unsuitable:
                continue  # nobody writes out so long a run
        return found

    @property
    def shown(self) -> NumbersShown:
        algorithm = self.method.algorithm
        return {"costs": algorithm in USES_COSTS, "estimates": algorithm in USES_ESTIMATES}

    def givens(self) -> dict[str, Any]:
        width = {"width": self.method.width} if self.method.algorithm == "beam" else {}
        network = self.network.givens(estimates=self.shown["estimates"])
        return {"algorithm": self.method.algorithm, "ties": self.method.ties, **width, **network}

    def setting(self) -> str:
        """The opening of a prompt."""
        network, maze = self.network, ""
        if network.grid:
            manhattan = (
                f", and h is the Manhattan distance to {network.goal}" if self.shown["estimates"] else ""
            )
            maze = f" A move goes one square up, down, left or right and costs 1{manhattan}."
        title = TITLES[self.method.algorithm]
        return f"Run {title} from {network.start} to {network.goal}.{maze} {described(self.method)}"

    def pictures(self) -> list[Scene]:
        return [self.network.picture(**self.shown)]

    def steps_table(self, marked: list[int]) -> Table:
        rows = [
            [str(step), ", ".join(map(self.labelled, waiting)), waiting[0].state]
            for step, waiting in enumerate(self.right.steps, 1)
        ]
        return Table(header=["Step", "Waiting, best first", "Picked"], rows=rows, marked_rows=marked)

    def labelled(self, route: Route) -> str:
        """A waiting state with the number that ranks it."""
        if self.method.algorithm == "a-star":
            return f"{route.state} (f = {route.g} + {route.h} = {route.g + route.h})"
        if self.method.algorithm in USES_ESTIMATES:
            return f"{route.state} (h = {route.h})"
        if self.method.algorithm in USES_COSTS:
            return f"{route.state} (g = {route.g})"
        return f"{route.state} (depth {route.g})"


FIGURE = r"-?\d+(?: ?[+=] ?\d+)*"
WORKING = re.compile(
    rf"\b(?:(?:depth )?limit|depth|pass|total cost|cost)[ =:]*{FIGURE}"  # `limit 2:` and `cost = 7`
    rf"|\( ?(?:[fgh] ?[=:] ?)?{FIGURE} ?\)"  # `A (7)` and `A (f = 3 + 4 = 7)`
    rf"|(?<![^\s,;=:(\[|]){FIGURE}\b",  # `A=7` and `2: S A B`; no state's name starts with a digit
    re.IGNORECASE,
)


def states_in(text: str, network: Network) -> tuple[str, ...]:
    """The costs and depths that people note beside the states are not marked."""
    stripped = WORKING.sub(" ", text)
    return names(stripped if re.search(r"\w", stripped) else text, network.states)
