"""Fill the leaves with 0 and 1 so that alpha-beta skips the fewest, or the most."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field

from grader.kinds.worksheet.fractional import written
from grader.kinds.worksheet.parsing import Misfit, Unreadable, as_word, bare, values
from grader.kinds.worksheet.question import AnswerBox, Band, Credit, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from grader.kinds.worksheet.trees.base import AlphaBetaQuestion
from grader.kinds.worksheet.trees.figure import Figure
from grader.kinds.worksheet.trees.options import TreeOptions, Widths
from grader.rules.best_pruning import best_filling
from grader.rules.conventions import Conventions
from grader.rules.game_tree import walk
from grader.scenes import Scene
from grader.text import listing, number, plural

Filling = dict[int, float]


class FillOptions(TreeOptions):
    skip: Literal["fewest", "most"]
    widths: Widths = (2, 5, 11)
    values: Band = (0, 1)
    given: int | None = Field(None, ge=0)
    """How many leaves of a random tree are filled in already; by default, half."""
    blanks: list[str] | None = Field(None, min_length=1)


@dataclass(frozen=True)
class FillLeaves(AlphaBetaQuestion[Filling]):
    empty: tuple[int, ...] = ()
    skip: str = "most"

    options = FillOptions
    reader = "filling"
    family = "tree with blank leaves"
    answer_format = "A value for each blank leaf, such as `K=0, L=1`, or only the digits from left to right."
    marking = "All or nothing. Any filling that does as well as can be done is right."

    @classmethod
    def pose(cls, figure: Figure, options: FillOptions, conventions: Conventions, rng: StableRandom) -> Self:
        if options.blanks:
            chosen = [figure.node(name, figure.leaves, "a leaf") for name in options.blanks]
        else:
            given = len(figure.leaves) // 2 if options.given is None else options.given
            chosen = figure.leaves if options.by_hand else rng.shuffled(figure.leaves)[given:]
        if not (empty := tuple(leaf for leaf in figure.leaves if leaf in chosen)):
            raise Unsuitable("`given` leaves no leaf blank")
        return replace(super().pose(figure, options, conventions, rng), empty=empty, skip=options.skip)

    def is_fair(self, options: FillOptions) -> bool:
        """Filling every leaf alike must not do, unless the instructor asks for no given leaf."""
        alike = [self._skipped(dict.fromkeys(self.empty, digit)) for digit in (0, 1)]
        return self._target not in alike or len(self.empty) == len(self.figure.leaves)

    @cached_property
    def _best(self) -> Filling:
        strict, reverse = self.pruning.cut == "strict", self.pruning.reverse
        most_reads = self.skip == "fewest"
        return best_filling(
            self.figure.tree, self.empty, most_reads=most_reads, strict=strict, reverse=reverse
        )

    @property
    def _target(self) -> int:
        return self._skipped(self._best)

    def _skipped(self, filling: Filling) -> int:
        return len(self.figure.leaves) - len(walk(self.figure.with_values(filling).tree, self.pruning).reads)

    @property
    def blanks(self) -> tuple[int, ...]:
        return self.empty

    def givens(self) -> dict[str, Any]:
        return super().givens() | {"skip": self.skip}

    def prompt(self) -> str:
        return (
            f"{self.setting()} It starts with α = −∞ and β = ∞. Fill each blank leaf with 0 or 1 so that as "
            f"{'few' if self.skip == 'fewest' else 'many'} leaves as possible are skipped."
        )

    def entry(self) -> AnswerBox:
        return AnswerBox("fields", self.figure.named(self.empty))

    def read(self, text: str) -> Filling:
        figure, spelt = self.figure, text
        if re.fullmatch(r"[01 ,;()\[\]]+", bare(text)):
            digits = re.findall("[01]", text)
            leaves = figure.leaves if len(digits) == len(figure.leaves) else self.empty
            if len(digits) != len(leaves):
                raise Unreadable(f"give {plural(len(self.empty), 'digit')}, one for each blank leaf")
            spelt = " ".join(map("=".join, zip(figure.named(leaves), digits, strict=True)))
        found = values(spelt, {as_word(name): name for name in figure.named(figure.leaves)})
        filling = {figure.names.index(name): value for name, value in found.items()}
        if unfilled := [leaf for leaf in self.empty if filling.get(leaf) not in (0, 1)]:
            raise Misfit(f"give 0 or 1 for {listing(figure.named(unfilled))}")
        for leaf in sorted(filling.keys() - set(self.empty)):
            if abs(filling[leaf] - figure.tree.values[leaf]) > 1e-9:
                raise Misfit(f"{figure.names[leaf]} is given as {written(figure.tree.values[leaf])}")
        return {leaf: filling[leaf] for leaf in self.empty}

    def solution(self) -> str:
        return ", ".join(f"{self.figure.names[leaf]}={number(self._best[leaf])}" for leaf in self.empty)

    def _count(self, filling: Filling) -> str:
        return plural(self._skipped(filling), "leaf", "leaves")

    def judge(self, answer: Filling) -> Credit:
        fact = f"Your filling skips {self._count(answer)}, and the {self.skip} possible is {self._target}."
        return Credit(self._skipped(answer) == self._target, fact)

    def working(self, answer: Filling | None) -> list[Scene]:
        shown = [] if answer is None else [("Your filling", answer)]
        if answer is None or not self.judge(answer).credit:
            shown.append(("One best filling", self._best))
        return [
            self.replay(self.figure.with_values(filling), f"{title} skips {self._count(filling)}.")
            for title, filling in shown
        ]

    def self_check(self) -> dict[str, Any]:
        leaves = len(self.figure.leaves)
        reads = {each.pruning.cut: leaves - each._target for each in self.readings()}
        return {"fill": {"reads": reads, "reverse": self.pruning.reverse}}
