"""The questions on minimax values: the root's, every node's, and the best move."""

from dataclasses import dataclass
from typing import Any

from grader.kinds.worksheet.parsing import Unreadable, values
from grader.kinds.worksheet.question import AnswerBox, Credit
from grader.kinds.worksheet.trees.arcs import read_arcs
from grader.kinds.worksheet.trees.base import TreeQuestion
from grader.kinds.worksheet.trees.figure import Figure
from grader.kinds.worksheet.trees.options import TreeOptions
from grader.rules.game_tree import true_values
from grader.scenes import Scene, Table
from grader.text import listing, number


@dataclass(frozen=True)
class RootValue(TreeQuestion[float]):
    answer_format = "A number."
    needs_prompt = False

    def is_fair(self, options: TreeOptions) -> bool:
        return self.solution() != self.mistakes()["players-swapped"]

    def prompt(self) -> str:
        return f"What is the minimax value of the root, {self.figure.names[0]}?"

    def read(self, text: str) -> float:
        root = self.figure.names[0]
        return values(text, dict.fromkeys([root.lower(), "root", "value", "v"], root))[root]

    def solution(self) -> str:
        return number(true_values(self.figure.tree)[0])

    def mistakes(self) -> dict[str, str]:
        return {"players-swapped": number(true_values(self.figure.swapped().tree)[0])}

    def judge(self, answer: float) -> Credit:
        tree, worth = self.figure.tree, true_values(self.figure.tree)
        choices = listing(number(worth[child]) for child in tree.children[0])
        fact = f"{tree.players[0].upper()} chooses among {choices}, so the value is {self.solution()}"
        return Credit(answer == worth[0], f"{fact}, not {number(answer)}.")

    def working(self, answer: float | None) -> list[Scene]:
        return [self.solved()]

    def self_check(self) -> dict[str, Any]:
        return {"values": [self.solution()]}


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

    def entry(self) -> AnswerBox:
        return AnswerBox("fields", self.figure.named(self.figure.inner))

    def read(self, text: str) -> Values:
        return values(text, {name.lower(): name for name in self.figure.named(self.figure.inner)})

    def solution(self) -> str:
        return _written(self.figure)

    def mistakes(self) -> dict[str, str]:
        return {"players-swapped": _written(self.figure.swapped())}

    def _wrong(self, answer: Values) -> list[int]:
        worth = true_values(self.figure.tree)
        return [node for node in self.figure.inner if answer.get(self.figure.names[node]) != worth[node]]

    def judge(self, answer: Values) -> Credit:
        if not (wrong := self._wrong(answer)):
            return Credit(1)
        tree, worth, deepest = self.figure.tree, true_values(self.figure.tree), wrong[-1]
        choices = listing(number(worth[child]) for child in tree.children[deepest])
        fact = (
            f"Wrong or missing: {listing(self.figure.named(wrong))}. At {self.figure.names[deepest]}, "
            f"{tree.players[deepest].upper()} chooses among {choices}, which gives {number(worth[deepest])}."
        )
        return Credit(1 - len(wrong) / len(self.figure.inner), fact)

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


def _best(figure: Figure) -> list[str]:
    worth = true_values(figure.tree)
    return figure.named(child for child in figure.tree.children[0] if worth[child] == worth[0])


@dataclass(frozen=True)
class BestMove(TreeQuestion[int]):
    answer_format = "The child of the root that the move leads to, such as `B`."

    def is_fair(self, options: TreeOptions) -> bool:
        return len(_best(self.figure)) == 1

    def prompt(self) -> str:
        return f"Which move is best for {self.figure.tree.players[0].upper()} at the root?"

    def entry(self) -> AnswerBox:
        return AnswerBox("one", self.figure.named(self.figure.tree.children[0]), how="Click a node.")

    def read(self, text: str) -> int:
        named, moves = list(read_arcs(text, self.figure)), self.figure.tree.children[0]
        if len(named) != 1 or named[0] not in moves:
            raise Unreadable(f"name one of {listing(self.figure.named(moves), 'or')}")
        return named[0]

    def solution(self) -> str:
        return _best(self.figure)[0]

    def judge(self, answer: int) -> Credit:
        worth = true_values(self.figure.tree)
        fact = f"{self.figure.names[answer]} is worth {number(worth[answer])}, and {self.solution()} is worth"
        return Credit(worth[answer] == worth[0], f"{fact} {number(worth[0])}.")

    def working(self, answer: int | None) -> list[Scene]:
        return [self.solved([] if answer is None or self.judge(answer).credit else [answer])]

    def self_check(self) -> dict[str, Any]:
        return {"accepted": _best(self.figure)}
