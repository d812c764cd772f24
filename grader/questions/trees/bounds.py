"""With which α and β is a node entered?"""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from grader.assignment.settings import Conventions
from grader.kinds.game.rule import Walk, walk
from grader.questions.dice import Dice
from grader.questions.question import Entry, Unsuitable, Verdict
from grader.questions.trees.base import AlphaBetaQuestion
from grader.questions.trees.figure import Figure
from grader.questions.trees.options import TreeOptions
from grader.questions.typed import Unreadable, values
from grader.scenes import Scene
from grader.text import number

Window = tuple[float, float]
LABELS = dict.fromkeys(["alpha", "α", "a"], "alpha") | dict.fromkeys(["beta", "β", "ß", "b"], "beta")


class BoundsOptions(TreeOptions):
    node: str | None = None


def _windows(made: Walk) -> dict[int, Window]:
    return {event.node: (event.alpha, event.beta) for event in made.events if event.type == "enter"}


def _written(window: Window) -> str:
    return "alpha={}, beta={}".format(*map(number, window)).replace("∞", "inf")


@dataclass(frozen=True)
class Bounds(AlphaBetaQuestion[Window]):
    node: int = 0

    options = BoundsOptions
    answer_format = "Both bounds, such as `alpha=3, beta=inf`."
    marking = "Each bound earns half."

    @classmethod
    def pose(cls, figure: Figure, options: BoundsOptions, conventions: Conventions, dice: Dice) -> Self:
        question = super().pose(figure, options, conventions, dice)
        windows = _windows(question.right)
        if options.node is not None:
            return replace(question, node=figure.node(options.node, windows, "an inner node that is entered"))
        # Only below the root's children can both bounds be finite.
        finite = all if any(len(figure.above(node)) > 1 for node in figure.inner) else any
        if not (bounded := [node for node, window in windows.items() if finite(map(math.isfinite, window))]):
            raise Unsuitable("no node is entered with finite bounds; name a `node`")
        return replace(question, node=dice.choice(bounded))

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

    def entry(self) -> Entry:
        return Entry("fields", ["alpha", "beta"])

    def read(self, text: str) -> Window:
        if len(found := values(text, LABELS)) < 2:
            raise Unreadable("give both bounds, like `alpha=3, beta=inf`")
        return found["alpha"], found["beta"]

    def solution(self) -> str:
        return _written(_windows(self.right)[self.node])

    def slips(self) -> dict[str, str]:
        found = {slip: _windows(walk(self.figure.tree, rule)) for slip, rule in self.misreadings().items()}
        return {slip: _written(windows[self.node]) for slip, windows in found.items() if self.node in windows}

    def judge(self, answer: Window) -> Verdict:
        alpha, beta = _windows(self.right)[self.node]
        fact = (
            f"{self.figure.names[self.node]} is entered with α = {number(alpha)}, the best that MAX has "
            f"found on the path from the root, and β = {number(beta)}, the best that MIN has."
        )
        return Verdict(((answer[0] == alpha) + (answer[1] == beta)) / 2, fact)

    def working(self, answer: Window | None) -> list[Scene]:
        return [self.replay().model_copy(update={"picture": self.pictures()[0]})]

    def self_check(self) -> dict[str, Any]:
        return {"values": [reading.solution() for reading in self.readings()]}
