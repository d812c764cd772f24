"""What the questions on a heuristic share: the answer is yes, or no with a witness."""

import re
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from grader.assignment.settings import Conventions
from grader.questions.dice import Dice
from grader.questions.graphs.generation import Flaw, with_flaw
from grader.questions.graphs.network import Network
from grader.questions.graphs.options import GraphOptions, network_from
from grader.questions.question import Entry, Question, Unsuitable, Verdict
from grader.questions.typed import Unreadable, words
from grader.scenes import Scene

Witness = tuple[str, ...]
"""A state, or the ends of an edge."""


class HeuristicOptions(GraphOptions):
    on: Literal["graph"] = "graph"
    maze: None = None


@dataclass(frozen=True)
class Claim:
    holds: bool
    witnesses: frozenset[Witness] = frozenset()


@dataclass(frozen=True)
class HeuristicQuestion(Question[Claim]):
    network: Network

    options = HeuristicOptions
    family = "heuristic"
    marking = "A right `no` earns half, and the other half if every witness that you name shows it."
    quality: ClassVar[str]
    flaws: ClassVar[tuple[Flaw, ...]]
    """To choose from, such that the answer is yes about half the time."""

    @classmethod
    def draw(cls, options: HeuristicOptions, dice: Dice) -> Network:
        network = network_from(options, dice)
        return network if options.by_hand else with_flaw(network, dice.choice(cls.flaws), dice)

    @classmethod
    def pose(cls, figure: Network, options: HeuristicOptions, conventions: Conventions, dice: Dice) -> Self:
        if figure.estimates.get(figure.goal) != 0 or min(figure.estimates.values()) < 0:
            raise Unsuitable("the question needs `estimates`, with 0 for the goal")
        return cls(figure)

    @abstractmethod
    def witnesses(self) -> dict[Witness, str]:
        """Everything that breaks the rule, with the inequality that it breaks it by."""

    @abstractmethod
    def read_witnesses(self, text: str) -> frozenset[Witness]: ...

    def is_fair(self, options: HeuristicOptions) -> bool:
        return len(self.witnesses()) <= 2

    def givens(self) -> dict[str, Any]:
        return self.network.givens(estimates=True)

    def pictures(self) -> list[Scene]:
        return [self.network.picture(costs=True, estimates=True)]

    def entry(self) -> Entry:
        return Entry("verdict", sorted(self.network.states, key=str.lower))

    def read(self, text: str) -> Claim:
        yes, no = rf"yes|true|{self.quality}", rf"no|false|(?:not |in){self.quality}"
        filler = r"it is|h is|because|of|at|see|node|state|edge|witness"
        rest = re.sub(rf"\b(?:{no}|{yes}|{filler})\b", " ", text.lower())
        denied = bool(re.search(rf"\b(?:{no})\b", text.lower()))
        affirmed = bool(re.search(rf"\b(?:{yes})\b", re.sub(rf"\b(?:{no})\b", " ", text.lower())))
        if (affirmed and (denied or words(rest))) or not (affirmed or denied or words(rest)):
            raise Unreadable("write `yes` alone, or `no` and what shows it")
        return Claim(affirmed, self.read_witnesses(rest) if words(rest) else frozenset())

    def solution(self) -> str:
        return next((f"no, {'-'.join(witness)}" for witness in self.witnesses()), "yes")

    def judge(self, answer: Claim) -> Verdict:
        witnesses = self.witnesses()
        if not witnesses:
            return Verdict(
                answer.holds, f"The heuristic is {self.quality}: nothing in the table breaks the rule."
            )
        reason = next(iter(witnesses.values()))
        if answer.holds:
            return Verdict(0, f"The heuristic is not {self.quality}: {reason}.")
        if innocent := sorted(answer.witnesses - witnesses.keys()):
            return Verdict(
                0.5, f"It is not {self.quality}, but {'-'.join(innocent[0])} does not show it: {reason}."
            )
        return Verdict(
            1 if answer.witnesses else 0.5, f"It is not {self.quality}, but you must show why: {reason}."
        )

    def self_check(self) -> dict[str, Any]:
        return {"witnesses": [list(witness) for witness in self.witnesses()]}
