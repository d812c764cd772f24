"""Is the heuristic consistent, and which edge shows that it is not?"""

from dataclasses import dataclass, replace

from grader.questions.graphs.admissible import Admissible
from grader.questions.graphs.heuristic import Claim, HeuristicQuestion, Witness
from grader.questions.graphs.network import Edge
from grader.questions.question import Entry
from grader.questions.typed import Unreadable, names
from grader.scenes import Scene, Table


@dataclass(frozen=True)
class Consistent(HeuristicQuestion):
    quality = "consistent"
    flaws = ("high", "low", "low", "none", "none", "none")
    answer_format = "`yes`, or `no` and an edge, such as `no, A-B`."

    def prompt(self) -> str:
        return f"The goal is {self.network.goal}. Is h consistent? If not, name an edge that shows it."

    def entry(self) -> Entry:
        return replace(super().entry(), how="Choose, and for “no” click both ends of an edge.")

    def _steps(self) -> list[Edge]:
        """Each edge once; a two-way one downhill, which is the only way it can break the rule."""
        h, arcs = self.network.estimate, self.network.arcs
        return sorted(
            (a, b, cost) for a, b, cost in arcs if (b, a, cost) not in arcs or (h(a), b) > (h(b), a)
        )

    def witnesses(self) -> dict[Witness, str]:
        h = self.network.estimate
        return {
            (a, b): f"h falls from {h(a)} to {h(b)} along {a}-{b}, which costs only {cost}"
            for a, b, cost in self._steps()
            if h(a) > cost + h(b)
        }

    def read_witnesses(self, text: str) -> frozenset[Witness]:
        ends = names(text, self.network.states)
        if len(ends) > 2 and len(set(ends)) == 2:  # as in `A-B, as h(A) > c(A, B) + h(B)`
            ends = tuple(dict.fromkeys(ends))
        if len(ends) % 2:
            raise Unreadable("an edge has two ends, like `A-B`")
        return frozenset(self._edge(a, b) for a, b in zip(ends[::2], ends[1::2], strict=True))

    def _edge(self, a: str, b: str) -> Witness:
        edges = [step[:2] for step in self._steps()]
        for edge in ((a, b), (b, a)):
            if edge in edges:
                return edge
        return (a, b)

    def slips(self) -> dict[str, str]:
        return {} if Admissible(self.network).witnesses() else {"admissible-for-consistent": "yes"}

    def working(self, answer: Claim | None) -> list[Scene]:
        h, witnesses = self.network.estimate, self.witnesses()
        named = answer.witnesses if answer else frozenset()
        rows = [
            [
                f"{a}-{b}" + " (your answer)" * ((a, b) in named),
                f"{h(a)} − {h(b)} = {h(a) - h(b)}",
                str(cost),
                "no" if (a, b) in witnesses else "yes",
            ]
            for a, b, cost in self._steps()
        ]
        table = Table(
            header=["Edge", "Fall in h", "Cost", "Fall ≤ cost?"],
            rows=rows,
            marked_rows=[place for place, row in enumerate(rows) if row[-1] == "no"],
        )
        return [self.network.graph_picture(costs=True, estimates=True, edges=witnesses), table]
