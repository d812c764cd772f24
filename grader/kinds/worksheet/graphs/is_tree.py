"""Is this graph a tree?"""

from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field

from grader.kinds.worksheet.graphs.generation import LETTERS, connected, neighbouring
from grader.kinds.worksheet.graphs.network import Edge, Network
from grader.kinds.worksheet.graphs.options import written_graph
from grader.kinds.worksheet.parsing import option
from grader.kinds.worksheet.question import AnswerBox, Credit, Options, Question, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.conventions import Conventions
from grader.scenes import Scene

SPELLINGS = dict.fromkeys(["yes", "y", "true", "tree", "atree", "yesatree", "yesitis", "yesitisatree"], True)
SPELLINGS |= dict.fromkeys(
    ["no", "n", "false", "notatree", "nonotatree", "noitisnot", "noitisnotatree"], False
)


class TreeTestOptions(Options):
    states: int = Field(10, ge=5, le=20)
    graph: str | None = None

    shape_keys = frozenset({"states", "graph"})

    @property
    def by_hand(self) -> bool:
        return self.graph is not None


@dataclass(frozen=True)
class IsTree(Question[bool]):
    network: Network

    options = TreeTestOptions
    reader = "option"
    family = "plain graph"
    answer_format = "`yes` or `no`."

    @classmethod
    def draw(cls, options: TreeTestOptions, rng: StableRandom) -> Network:
        """A tree, a tree with one edge more, or a tree with one edge moved, which may break it."""
        if options.graph is not None:
            return written_graph(options.graph)
        names = rng.shuffled(LETTERS[: options.states])
        *tree, extra = connected(names, neighbouring(names, rng), len(names), rng)
        pairs = rng.choice([tree, [*tree, extra], [*tree[1:], extra]])
        return Network(sorted(names), [(a, b, 1) for a, b in rng.shuffled(pairs)], start="", goals=())

    @classmethod
    def pose(
        cls, figure: Network, options: TreeTestOptions, conventions: Conventions, rng: StableRandom
    ) -> Self:
        if figure.directed:
            raise Unsuitable("`is-tree` asks about an undirected graph")
        return cls(figure)

    def is_fair(self, options: TreeTestOptions) -> bool:
        return all(self.network.successors.values())  # a lone state would give the answer away

    def _cycle(self) -> list[Edge]:
        """What is left when dead ends are trimmed, again and again."""
        edges = list(self.network.edges)
        while True:
            ends = [end for edge in edges for end in edge[:2]]
            kept = [(a, b, cost) for a, b, cost in edges if ends.count(a) > 1 and ends.count(b) > 1]
            if kept == edges:
                return edges
            edges = kept

    def _flaw(self) -> str:
        if cycle := self._cycle():
            return f"there is a cycle among {', '.join(sorted({end for edge in cycle for end in edge[:2]}))}"
        return "it is not connected" if len(self.network.edges) < len(self.network.states) - 1 else ""

    def givens(self) -> dict[str, Any]:
        edges = [{"from": a, "to": b} for a, b, _ in sorted(self.network.edges)]
        return {"graph": {"states": sorted(self.network.states), "edges": edges, "directed": False}}

    def prompt(self) -> str:
        return "Is this undirected graph a tree?"

    def pictures(self) -> list[Scene]:
        return [self.network.picture(costs=False, estimates=False)]

    def entry(self) -> AnswerBox:
        return AnswerBox(
            "one",
            ["yes", "no"],
            spellings={spelt: "yes" if meant else "no" for spelt, meant in SPELLINGS.items()},
        )

    def read(self, text: str) -> bool:
        return option(text, SPELLINGS, "`yes` or `no`")

    def solution(self) -> str:
        return "no" if self._flaw() else "yes"

    def judge(self, answer: bool) -> Credit:
        return Credit(answer == (not self._flaw()), self._reason())

    def _reason(self) -> str:
        flaw = self._flaw()
        return f"It is not a tree: {flaw}." if flaw else "It is a tree: it is connected and has no cycle."

    def working(self, answer: bool | None) -> list[Scene]:
        picture = self.network.graph_picture(
            costs=False, estimates=False, edges=[e[:2] for e in self._cycle()]
        )
        return [picture.model_copy(update={"caption": self._reason()})]
