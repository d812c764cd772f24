"""Which states are waiting after some steps?"""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from pydantic import Field

from grader.kinds.worksheet.credit import set_credit
from grader.kinds.worksheet.graphs.network import Network
from grader.kinds.worksheet.graphs.searches import SolvedRun
from grader.kinds.worksheet.graphs.traced import Traced, TraceOptions, states_in
from grader.kinds.worksheet.question import AnswerBox, Credit, Unsuitable
from grader.kinds.worksheet.stable_random import StableRandom
from grader.rules.conventions import Conventions
from grader.scenes import Scene
from grader.text import listing, plural

States = frozenset[str]


class FrontierOptions(TraceOptions):
    algorithm: Literal["depth-first", "breadth-first", "uniform-cost", "greedy", "a-star"]
    after: int = Field(3, ge=1, le=50)


@dataclass(frozen=True)
class WaitingStates(Traced[States]):
    after: int = 0

    options = FrontierOptions
    reader = "waiting"
    answer_format = "The waiting states in any order, such as `B, D, E`."
    marking = (
        "Each waiting state earns its share and each other state loses at least one, so naming all earns "
        "nothing."
    )

    @classmethod
    def pose(
        cls, figure: Network, options: FrontierOptions, conventions: Conventions, rng: StableRandom
    ) -> Self:
        question = replace(super().pose(figure, options, conventions, rng), after=options.after)
        if len(question.right.steps) <= options.after:
            raise Unsuitable(f"the search is over before {plural(options.after, 'state')} are expanded")
        return question

    def is_typical(self, options: FrontierOptions) -> bool:
        rivals = self.differs_from(["depth-first", "breadth-first", "uniform-cost", "greedy", "a-star"])
        return 3 <= len(self._waiting(self.right)) <= 4 and rivals

    def givens(self) -> dict[str, Any]:
        return super().givens() | {"after": self.after}

    def prompt(self) -> str:
        return (
            f"{self.setting()} Which states are in the frontier (generated, and waiting to be expanded) just "
            f"after {plural(self.after, 'expansion')}? Expanding {self.network.start} is the first."
        )

    def entry(self) -> AnswerBox:
        return AnswerBox(
            "set", self.network.alphabetical, how="Click a state to select it, and again to deselect it."
        )

    def read(self, text: str) -> States:
        return frozenset(states_in(text, self.network))

    def _waiting(self, made: SolvedRun) -> list[str]:
        due = made.steps[self.after : self.after + 1]
        return list(dict.fromkeys(route.state for waiting in due for route in waiting))

    def outcome(self, made: SolvedRun) -> str:
        return ", ".join(self._waiting(made)) or "none"

    def judge(self, answer: States) -> Credit:
        right = frozenset(self._waiting(self.right))
        facts = [f"The search has expanded {listing(self.right.order[: self.after])}."]
        if missed := sorted(right - answer):
            facts.append(f"You left out {listing(missed)}.")
        if wrong := sorted(answer - right):
            facts.append(f"{listing(wrong)} {'is' if len(wrong) == 1 else 'are'} not waiting.")
        if answer != right and (tie := self.tie_behind(answer)):
            facts.append(tie)
        others = len(self.network.states) - len(right)
        return Credit(set_credit(len(answer & right), len(wrong), len(right), others), " ".join(facts))

    def working(self, answer: States | None) -> list[Scene]:
        shown = [("The frontier is marked.", frozenset(self._waiting(self.right)))]
        if answer is not None and answer != shown[0][1]:
            shown.append(("Your answer is marked.", answer))
        pictures = [
            self.network.graph_picture(**self.shown, states=sorted(states)).model_copy(
                update={"caption": caption}
            )
            for caption, states in shown
        ]
        return [*pictures, self.steps_table([self.after])]
