"""For which values of an unknown leaf is a node pruned, or not pruned?"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from grader.kinds.worksheet.question import AnswerBox, Credit, Unsuitable
from grader.kinds.worksheet.ranges import Range, member, pieces, read_range
from grader.kinds.worksheet.stable_random import StableRandom
from grader.kinds.worksheet.trees.base import AlphaBetaQuestion
from grader.kinds.worksheet.trees.figure import Figure
from grader.kinds.worksheet.trees.options import TreeOptions
from grader.rules.conventions import Conventions
from grader.rules.game_tree import Pruning, walk
from grader.scenes import Scene
from grader.text import number


class RangeOptions(TreeOptions):
    unknown: str | None = None
    node: str | None = None
    when: Literal["pruned", "visited", "either"] = "either"


@dataclass(frozen=True)
class LeafRange(AlphaBetaQuestion[Range]):
    unknown: int = 0
    node: int = 0
    when: str = "pruned"

    options = RangeOptions
    reader = "range"
    family = "tree with an unknown leaf"
    answer_format = "A range, such as `X >= 4`, `2 < X <= 5` or `[4, inf)`."

    @classmethod
    def pose(cls, figure: Figure, options: RangeOptions, conventions: Conventions, rng: StableRandom) -> Self:
        if options.by_hand and None in (options.unknown, options.node):
            raise Unsuitable("name the `unknown` leaf and the `node` that may be pruned")
        nodes = range(1, len(figure.names))
        unknown = figure.node(options.unknown, figure.leaves, "a leaf") if options.unknown else None
        node = figure.node(options.node, nodes, "a node below the root") if options.node else None
        return replace(
            super().pose(figure, options, conventions, rng),
            unknown=unknown or rng.choice(figure.leaves),
            node=node or rng.choice(nodes),
            when=rng.choice(["pruned", "visited"]) if options.when == "either" else options.when,
        )

    def is_fair(self, options: RangeOptions) -> bool:
        """One inequality, which takes more than a look at the node's siblings."""
        figure = self.figure
        if figure.parents[self.node] in figure.above(self.unknown):
            return False
        least, most = min(figure.tree.values) - 1, max(figure.tree.values) + 1
        if self._happens(least, self.pruning) == self._happens(most, self.pruning):
            return False
        return len(self._range.spans) == len(self._range.ends) == 1

    def _happens(self, value: float, rule: Pruning) -> bool:
        tree = self.figure.with_values({self.unknown: value}).tree
        return (self.node in walk(tree, rule).returned) == (self.when == "visited")

    def _range_under(self, rule: Pruning) -> Range:
        """Alpha-beta only compares, so nothing changes between one leaf's value and the next."""
        landmarks = [self.figure.tree.values[leaf] for leaf in self.figure.leaves if leaf != self.unknown]
        return Range.where(lambda value: self._happens(value, rule), landmarks)

    @cached_property
    def _range(self) -> Range:
        return self._range_under(self.pruning)

    @property
    def blanks(self) -> list[int]:
        return [self.unknown]

    def givens(self) -> dict[str, Any]:
        unknown, node = self.figure.named([self.unknown, self.node])
        return super().givens() | {"unknown": unknown, "node": node, "when": self.when}

    def prompt(self) -> str:
        unknown, node = self.figure.named([self.unknown, self.node])
        fate = (
            "pruned, so that it is never visited" if self.when == "pruned" else "visited, that is, not pruned"
        )
        return (
            f"{self.setting()} The value of leaf {unknown} is unknown: it may be any whole number, however "
            f"large or small. For which values of {unknown} is {node} {fate}?"
        )

    def pictures(self) -> list[Scene]:
        return [self.figure.picture({self.unknown: "?"}, [self.node])]

    def entry(self) -> AnswerBox:
        name = self.figure.names[self.unknown]
        labels = [f"{name} is at least", f"{name} is at most"]
        return AnswerBox(
            "fields",
            labels,
            template=f"{{}} <= {name} <= {{}}",
            blanks=["-inf", "inf"],
            spellings={name: "x"} if self.figure.own_names else {},
        )

    def read(self, text: str) -> Range:
        return read_range(self._plainly(text))

    def _plainly(self, text: str) -> str:
        """The text with `x` for a name of the author's, which may have words of ranges in it."""
        unknown = self.figure.names[self.unknown]
        return re.sub(rf"\b{unknown}\b", "x", text, flags=re.IGNORECASE) if self.figure.own_names else text

    def solution(self) -> str:
        return self._range.written(self.figure.names[self.unknown])

    def mistakes(self) -> dict[str, str]:
        found = {mistake_id: self._range_under(rule) for mistake_id, rule in self.misreadings().items()}
        # `none` and `all` are the usual outcome of many misreadings, and the usual guess.
        telling = {mistake_id: each for mistake_id, each in found.items() if each.ends}
        return {
            mistake_id: each.written("X")
            for mistake_id, each in (telling | {"opposite-range": self._range.opposite()}).items()
        }

    def _disputed(self, answer: Range) -> float | None:
        """A value on which the answer is wrong."""
        values = map(member, pieces([*answer.ends, *self._range.ends]))
        return next((value for value in values if (value in answer) != (value in self._range)), None)

    def _outcome(self, value: float) -> str:
        unknown, node = self.figure.named([self.unknown, self.node])
        is_pruned = (value in self._range) == (self.when == "pruned")
        return f"With {unknown} = {number(value)}, {node} is {'pruned' if is_pruned else 'visited'}"

    def judge(self, answer: Range) -> Credit:
        if (value := self._disputed(answer)) is None:
            return Credit(1)
        return Credit(
            0, f"{self._outcome(value)}, but your range {'has' if value in answer else 'lacks'} it."
        )

    def working(self, answer: Range | None) -> list[Scene]:
        """The value that the answer has wrong, or else one on each side of the range's end."""
        if answer is not None and (disputed := self._disputed(answer)) is not None:
            values = [disputed]
        else:
            end = next(iter(self._range.ends), 0)
            values = [end, end - 1 if end + 1 in self._range else end + 1]
        return [
            self.replay(self.figure.with_values({self.unknown: value}), f"{self._outcome(value)}.")
            for value in values
        ]
