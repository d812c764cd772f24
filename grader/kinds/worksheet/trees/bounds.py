"""With which α and β is a node entered?"""

import math
import re
from dataclasses import dataclass, replace
from typing import Any, Self

from grader.kinds.worksheet.fractional import matches, with_leeway, written
from grader.kinds.worksheet.parsing import NUMBER, values
from grader.kinds.worksheet.question import AnswerBox, Credit, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from grader.kinds.worksheet.trees.base import AlphaBetaQuestion
from grader.kinds.worksheet.trees.figure import Figure
from grader.kinds.worksheet.trees.options import TreeOptions
from grader.rules.conventions import Conventions
from grader.rules.game_tree import Traversal, walk
from grader.scenes import Scene

Window = tuple[float, float]
Given = dict[str, float]
"""One bound or both, by name."""
BLANK_BOUND = re.compile(rf"(?:alpha|beta|α|β) ?[=:](?! ?{NUMBER})[^\d,;=]*(?:[,;]|$)", re.IGNORECASE)
LABELS = dict.fromkeys(["alpha", "α", "a"], "alpha") | dict.fromkeys(["beta", "β", "ß", "b"], "beta")


class BoundsOptions(TreeOptions):
    node: str | None = None


def _windows(made: Traversal) -> dict[int, Window]:
    return {event.node: (event.alpha, event.beta) for event in made.events if event.type == "enter"}


def _written(window: Window) -> str:
    return "alpha={}, beta={}".format(*map(written, window)).replace("∞", "inf")


@dataclass(frozen=True)
class Bounds(AlphaBetaQuestion[Given]):
    node: int = 0

    options = BoundsOptions
    reader = "bounds"
    answer_format = "Both bounds, such as `alpha=3, beta=inf`."
    marking = "Each bound earns half."

    @classmethod
    def pose(
        cls, figure: Figure, options: BoundsOptions, conventions: Conventions, rng: StableRandom
    ) -> Self:
        question = super().pose(figure, options, conventions, rng)
        windows = _windows(question.right)
        if options.node is not None:
            return replace(question, node=figure.node(options.node, windows, "an inner node that is entered"))
        # Only below the root's children can both bounds be finite.
        finite = all if any(len(figure.above(node)) > 1 for node in figure.inner) else any
        if not (bounded := [node for node, window in windows.items() if finite(map(math.isfinite, window))]):
            raise Unsuitable("no node is entered with finite bounds; name a `node`")
        return replace(question, node=rng.choice(bounded))

    def readings(self) -> list[Self]:
        return [reading for reading in super().readings() if self.node in _windows(reading.right)]

    def givens(self) -> dict[str, Any]:
        return super().givens() | {"node": self.figure.names[self.node]}

    def prompt(self) -> str:
        name = self.figure.names[self.node]
        return (
            f"{self.setting()} What are α and β on entering {name}, before any child of {name} is searched?"
        )

    def pictures(self) -> list[Scene]:
        return [self.figure.picture(marked=[self.node])]

    def entry(self) -> AnswerBox:
        return AnswerBox("fields", ["alpha", "beta"], spellings=LABELS)

    def read(self, text: str) -> Given:
        return values(BLANK_BOUND.sub(" ", text), LABELS)

    def caution(self, answer: Given) -> str:
        return next(
            (f"there is no number for {bound}" for bound in ("alpha", "beta") if bound not in answer), ""
        )

    def solution(self) -> str:
        return _written(_windows(self.right)[self.node])

    def mistakes(self) -> dict[str, str]:
        found = {
            mistake_id: _windows(walk(self.figure.tree, rule))
            for mistake_id, rule in self.misreadings().items()
        }
        return {
            mistake_id: _written(windows[self.node])
            for mistake_id, windows in found.items()
            if self.node in windows
        }

    def judge(self, answer: Given) -> Credit:
        alpha, beta = _windows(self.right)[self.node]
        fact = (
            f"{self.figure.names[self.node]} is entered with α = {written(alpha)}, the best that MAX has "
            f"found on the path from the root, and β = {written(beta)}, the best that MIN has."
        )
        return Credit((matches(answer.get("alpha"), alpha) + matches(answer.get("beta"), beta)) / 2, fact)

    def working(self, answer: Given | None) -> list[Scene]:
        replay = self.replay()
        entering = next(frame for frame, step in enumerate(replay.steps) if step.node == self.node)
        return [replay.model_copy(update={"picture": self.pictures()[0], "opening": entering})]

    def self_check(self) -> dict[str, Any]:
        return {"values": [with_leeway(reading.read(reading.solution())) for reading in self.readings()]}
