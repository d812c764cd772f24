"""What the questions on a game tree share."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from grader.kinds.game.scenes import tree_steps
from grader.kinds.worksheet.fractional import written
from grader.kinds.worksheet.parsing import Unreadable, names
from grader.kinds.worksheet.question import Impossible, Question
from grader.kinds.worksheet.stable_random import StableRandom
from grader.kinds.worksheet.trees.figure import Figure
from grader.kinds.worksheet.trees.options import Direction, TreeOptions, figure_from
from grader.rules.conventions import Conventions
from grader.rules.game_tree import Pruning, Traversal, true_values, walk
from grader.scenes import Scene, TreePicture, TreeReplay

A = TypeVar("A")
CUTS = {
    "on-equality": "cutting when α ≥ β",
    "strict": "cutting only when α > β; a node returns the best value among the children that it searched",
    "either": "cutting either when α ≥ β or only when α > β, the same way throughout",
}


@dataclass(frozen=True)
class TreeQuestion(Question[A]):
    figure: Figure
    direction: Direction = "left-to-right"
    cut: str = "on-equality"

    options: ClassVar[type[TreeOptions]] = TreeOptions
    family = "tree"

    @classmethod
    def draw(cls, options: Any, rng: StableRandom) -> Figure:
        return figure_from(options, rng)

    @classmethod
    def pose(cls, figure: Figure, options: Any, conventions: Conventions, rng: StableRandom) -> Self:
        usual: Direction = "right-to-left" if conventions.direction == "reversed" else "left-to-right"
        return cls(figure, options.direction or usual, conventions.cut)

    @property
    def blanks(self) -> Collection[int]:
        """The leaves whose values are not given."""
        return ()

    def givens(self) -> dict[str, Any]:
        return {"direction": self.direction, "tree": self.figure.as_json(self.blanks)}

    def pictures(self) -> list[Scene]:
        return [self.figure.picture(dict.fromkeys(self.blanks, "?"))]

    def solved(self, marked: Collection[int] = ()) -> TreePicture:
        labels = {node: written(value) for node, value in true_values(self.figure.tree).items()}
        return self.figure.picture(labels, marked, f"Each node's {self.sort} value is beside it.")

    @property
    def sort(self) -> str:
        return "expectimax" if self.figure.chance_nodes else "minimax"

    def chance_rule(self) -> str:
        """What opens a prompt about a tree with chance nodes."""
        nodes = self.figure.chance_nodes
        if not nodes:
            return ""
        if not any(map(self.figure.odds, nodes)):
            return "At a chance node, ○, every child is equally likely. "
        rest = (
            "" if all(map(self.figure.odds, nodes)) else ", and where there are none all are equally likely"
        )
        return f"Below a chance node, ○, the numbers on the arcs are probabilities{rest}. "


@dataclass(frozen=True)
class AlphaBetaQuestion(TreeQuestion[A]):
    @classmethod
    def pose(cls, figure: Figure, options: Any, conventions: Conventions, rng: StableRandom) -> Self:
        if figure.chance_nodes:
            raise Impossible("with chance nodes, ask for `root-value`, `node-values` or `best-move`")
        return super().pose(figure, options, conventions, rng)

    @property
    def pruning(self) -> Pruning:
        return Pruning("strict" if self.cut == "strict" else "on-equality", self.direction == "right-to-left")

    @cached_property
    def right(self) -> Traversal:
        return walk(self.figure.tree, self.pruning)

    def readings(self) -> list[Self]:
        return [self, replace(self, cut="strict")] if self.cut == "either" else [self]

    def misreadings(self) -> dict[str, Pruning]:
        rule = self.pruning
        if rule.cut == "strict":
            equality = {"cuts-on-equality": replace(rule, cut="on-equality")}
        else:
            equality = {"no-cut-on-equality": replace(rule, cut="strict")}
        return {
            "other-direction": replace(rule, reverse=not rule.reverse),
            **equality,
            "no-deep-cutoffs": replace(rule, deep=False),
        }

    def givens(self) -> dict[str, Any]:
        return super().givens() | ({} if self.cut == "on-equality" else {"cut": self.cut})

    def setting(self) -> str:
        """The opening of a prompt."""
        return f"Alpha-beta searches this tree from {self.direction.replace('-', ' ')}, {CUTS[self.cut]}."

    def replay(self, figure: Figure | None = None, caption: str = "", **student: Any) -> TreeReplay:
        figure = figure or self.figure
        steps = tree_steps(figure.tree, self.pruning)
        return TreeReplay(picture=figure.picture(caption=caption), steps=steps, **student)


NOTED_VALUE = re.compile(r"(?<=\w) ?(?:\( ?-?\d+(?:[./]\d+)? ?\)|[=:] ?-?\d+(?:[./]\d+)?)")


def read_leaves(text: str, figure: Figure) -> tuple[int, ...]:
    """A value noted beside a name, as in `K (3)` or `K=3`, is not marked."""
    if not re.search(r"[^\W\d]", text) and re.search(r"\d", text):
        raise Unreadable("give the leaves' names, not their values")
    nodes = tuple(map(figure.names.index, names(NOTED_VALUE.sub(" ", text), figure.names)))
    for node in nodes:
        if figure.tree.children[node]:
            raise Unreadable(f"{figure.names[node]} is not a leaf")
    return nodes
