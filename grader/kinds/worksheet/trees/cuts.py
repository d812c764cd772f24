"""What the questions on where alpha-beta cuts share: a fair tree, and the reason for each cut."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from pydantic import model_validator

from grader.kinds.game.scenes import inequality
from grader.kinds.worksheet.question import Band
from grader.kinds.worksheet.trees.base import AlphaBetaQuestion
from grader.kinds.worksheet.trees.options import TreeOptions
from grader.rules.game_tree import Traversal, walk

A = TypeVar("A")
DEEP_ENOUGH = 4


class CutOptions(TreeOptions):
    cuts: Band | None = None
    """How many arcs are pruned, not counting those below another."""
    hard: bool = False
    """Asks for a deep cut-off and a cut on equality."""

    @model_validator(mode="before")
    @classmethod
    def _deeper_if_hard(cls, table: dict[str, Any]) -> dict[str, Any]:
        if table.get("hard") is True and not table.keys() & {"widths", "tree", "figure"}:
            return table | {"widths": (2, 4, 8, 16)}
        return table

    @model_validator(mode="after")
    def _room_for_a_deep_cutoff(self) -> Self:
        if self.hard and "widths" in self.model_fields_set and len(self.widths) < DEEP_ENOUGH:
            raise ValueError(f"a deep cut-off needs {DEEP_ENOUGH} levels; give `widths` like [2, 4, 8, 16]")
        return self


@dataclass(frozen=True)
class CutQuestion(AlphaBetaQuestion[A]):
    options = CutOptions

    @abstractmethod
    def outcome(self, made: Traversal) -> str:
        """The answer of someone who made this walk."""

    def solution(self) -> str:
        return self.outcome(self.right)

    def mistakes(self) -> dict[str, str]:
        return {
            mistake_id: self.outcome(walk(self.figure.tree, rule))
            for mistake_id, rule in self.misreadings().items()
        }

    def is_fair(self, options: CutOptions) -> bool:
        usual = max(1, len(self.figure.leaves) // 5)
        fewest, most = options.cuts or (usual, usual + 1)
        if not max(1, fewest) <= len(self.right.pruned) <= most:
            return False
        rules = self.misreadings()
        rivals = list(rules.values()) if options.hard else [rules["other-direction"]]
        answers = {frozenset(self.right.pruned)}
        answers.update(frozenset(walk(self.figure.tree, rule).pruned) for rule in rivals)
        return len(answers) == 1 + len(rivals)

    def why_pruned(self, node: int) -> str:
        path = {node, *self.figure.above(node)}
        cut = next(event for event in self.right.events if path.intersection(event.skipped))
        return f"{inequality(cut, self.pruning)} at {self.figure.names[cut.node]}"
