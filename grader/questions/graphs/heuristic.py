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
WORKING = re.compile(r"\b[hc]\*?\((?=[a-z]\w* ?[,)])|\( ?h ?=|\b\d+\b|\+|\bit s\b|\be\.g\.")
"""What people write around a witness, as in `h(B) = 7 > 5`."""
FILLER = frozenset(
    {"as", "at", "because", "but", "cost", "edge", "for", "from", "h", "heuristic", "is", "it", "node", "of"}
    | {"overestimates", "see", "since", "state", "the", "witness"}
)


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
        return Entry("verdict", self.network.alphabetical, how="Choose, and for “no” click a state.")

    def read(self, text: str) -> Claim:
        no = rf"\b(?:no|false|(?:h is )?(?:not |isn t |in){self.quality}|(?<=it )(?:is not|isn t))\b"
        rest, denials = re.subn(no, " ", text.lower())
        rest, assents = re.subn(rf"\b(?:yes|true|(?:h is )?{self.quality})\b", " ", rest)
        states = {state.lower() for state in self.network.states}
        named = [word for word in words(WORKING.sub(" ", rest)) if word in states or word not in FILLER]
        if bool(assents) == bool(denials or named):
            raise Unreadable("write `yes` alone, or `no` and what shows it")
        return Claim(bool(assents), self.read_witnesses(" ".join(named)) if named else frozenset())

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
