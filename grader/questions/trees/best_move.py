"""Which move is best at the root?"""

from dataclasses import dataclass
from typing import Any

from grader.kinds.game.rule import true_values
from grader.questions.question import Entry, Verdict
from grader.questions.trees.arcs import read_arcs
from grader.questions.trees.base import TreeQuestion
from grader.questions.trees.figure import Figure
from grader.questions.trees.options import TreeOptions
from grader.questions.typed import Unreadable
from grader.scenes import Scene
from grader.text import listing, number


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

    def entry(self) -> Entry:
        return Entry("one", self.figure.named(self.figure.tree.children[0]), how="Click a node.")

    def read(self, text: str) -> int:
        named, moves = list(read_arcs(text, self.figure)), self.figure.tree.children[0]
        if len(named) != 1 or named[0] not in moves:
            raise Unreadable(f"name one of {listing(self.figure.named(moves), 'or')}")
        return named[0]

    def solution(self) -> str:
        return _best(self.figure)[0]

    def judge(self, answer: int) -> Verdict:
        worth = true_values(self.figure.tree)
        fact = f"{self.figure.names[answer]} is worth {number(worth[answer])}, and {self.solution()} is worth"
        return Verdict(worth[answer] == worth[0], f"{fact} {number(worth[0])}.")

    def working(self, answer: int | None) -> list[Scene]:
        return [self.solved([] if answer is None or self.judge(answer).credit else [answer])]

    def self_check(self) -> dict[str, Any]:
        return {"accepted": _best(self.figure)}
