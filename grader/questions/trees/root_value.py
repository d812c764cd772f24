"""What is the minimax value of the root?"""

from dataclasses import dataclass
from typing import Any

from grader.kinds.game.rule import true_values
from grader.questions.question import Verdict
from grader.questions.trees.base import TreeQuestion
from grader.questions.trees.options import TreeOptions
from grader.questions.typed import values
from grader.scenes import Scene
from grader.text import listing, number


@dataclass(frozen=True)
class RootValue(TreeQuestion[float]):
    answer_format = "A number."
    needs_prompt = False

    def is_fair(self, options: TreeOptions) -> bool:
        return self.solution() != self.slips()["players-swapped"]

    def prompt(self) -> str:
        return f"What is the minimax value of the root, {self.figure.names[0]}?"

    def read(self, text: str) -> float:
        root = self.figure.names[0]
        return values(text, dict.fromkeys([root.lower(), "root", "value", "v"], root))[root]

    def solution(self) -> str:
        return number(true_values(self.figure.tree)[0])

    def slips(self) -> dict[str, str]:
        return {"players-swapped": number(true_values(self.figure.swapped().tree)[0])}

    def judge(self, answer: float) -> Verdict:
        tree, worth = self.figure.tree, true_values(self.figure.tree)
        choices = listing(number(worth[child]) for child in tree.children[0])
        fact = f"{tree.players[0].upper()} chooses among {choices}, so the value is {self.solution()}"
        return Verdict(answer == worth[0], f"{fact}, not {number(answer)}.")

    def working(self, answer: float | None) -> list[Scene]:
        return [self.solved()]

    def self_check(self) -> dict[str, Any]:
        return {"values": [self.solution()]}
