"""What is the minimax value of every inner node?"""

from dataclasses import dataclass
from typing import Any

from grader.kinds.game.rule import true_values
from grader.questions.question import Entry, Verdict
from grader.questions.trees.base import TreeQuestion
from grader.questions.trees.figure import Figure
from grader.questions.trees.options import TreeOptions
from grader.questions.typed import values
from grader.scenes import Scene, Table
from grader.text import listing, number

Values = dict[str, float]


def _written(figure: Figure) -> str:
    worth = true_values(figure.tree)
    return ", ".join(f"{figure.names[node]}={number(worth[node])}" for node in figure.inner)


@dataclass(frozen=True)
class NodeValues(TreeQuestion[Values]):
    answer_format = "A value for each node, such as `A=3, B=-2, C=3`."
    marking = "Each right value earns its share."

    def is_fair(self, options: TreeOptions) -> bool:
        """The root's value runs down to a leaf, and no number may be right more often than that takes."""
        right = list(self.read(self.solution()).values())
        depth = len(self.figure.above(self.figure.leaves[0]))
        return max(map(right.count, right)) <= max(depth, len(right) // 3)

    def prompt(self) -> str:
        return "What is the minimax value of each node that is not a leaf?"

    def entry(self) -> Entry:
        return Entry("fields", self.figure.named(self.figure.inner))

    def read(self, text: str) -> Values:
        return values(text, {name.lower(): name for name in self.figure.named(self.figure.inner)})

    def solution(self) -> str:
        return _written(self.figure)

    def slips(self) -> dict[str, str]:
        return {"players-swapped": _written(self.figure.swapped())}

    def _wrong(self, answer: Values) -> list[int]:
        worth = true_values(self.figure.tree)
        return [node for node in self.figure.inner if answer.get(self.figure.names[node]) != worth[node]]

    def judge(self, answer: Values) -> Verdict:
        if not (wrong := self._wrong(answer)):
            return Verdict(1)
        tree, worth, deepest = self.figure.tree, true_values(self.figure.tree), wrong[-1]
        choices = listing(number(worth[child]) for child in tree.children[deepest])
        fact = (
            f"Wrong or missing: {listing(self.figure.named(wrong))}. At {self.figure.names[deepest]}, "
            f"{tree.players[deepest].upper()} chooses among {choices}, which gives {number(worth[deepest])}."
        )
        return Verdict(1 - len(wrong) / len(self.figure.inner), fact)

    def working(self, answer: Values | None) -> list[Scene]:
        if answer is None or not (wrong := self._wrong(answer)):
            return [self.solved()]
        right = self.read(self.solution())
        rows = [
            [name, number(answer[name]) if name in answer else "none", number(right[name])]
            for name in self.figure.named(wrong)
        ]
        return [self.solved(wrong), Table(header=["Node", "Your value", "Right value"], rows=rows)]

    def self_check(self) -> dict[str, Any]:
        return {"values": [self.solution()]}
