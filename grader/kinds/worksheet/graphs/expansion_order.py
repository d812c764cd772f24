"""In what order does the algorithm expand the states?"""

from dataclasses import dataclass
from typing import Any

from grader.kinds.worksheet.credit import agreement, order_credit
from grader.kinds.worksheet.graphs.replay import answer_replay
from grader.kinds.worksheet.graphs.searches import ALGORITHMS, AlgorithmName, SolvedRun
from grader.kinds.worksheet.graphs.traced import Traced, TraceOptions, states_in
from grader.kinds.worksheet.question import AnswerBox, Band, Credit
from grader.scenes import Scene

Order = tuple[str, ...]
STEPS_IN_EIGHT_STATES: dict[AlgorithmName, Band] = {
    "depth-first": (6, 7),
    "breadth-first": (7, 8),
    "iterative-deepening": (13, 16),
    "uniform-cost": (7, 8),
    "greedy": (5, 6),
    "a-star": (6, 7),
    "hill-climbing": (3, 4),
    "beam": (6, 7),
}


class OrderOptions(TraceOptions):
    steps: Band | None = None


@dataclass(frozen=True)
class ExpansionOrder(Traced[Order]):
    """Whether picking the goal counts as expanding it is a matter of taste, so it may be left off."""

    options = OrderOptions
    answer_format = "States in order, such as `S, B, A, G`. If the goal is picked, you may leave it out."
    marking = "You earn the share of the steps after the start that are right before the first wrong one."

    def is_typical(self, options: OrderOptions) -> bool:
        fewest, most = options.steps or self._usual_steps()
        finished = bool(self.right.path)
        return fewest <= len(self.right.steps) <= most and finished and self.differs_from(ALGORITHMS)

    def _usual_steps(self) -> Band:
        fewest, most = STEPS_IN_EIGHT_STATES[self.method.algorithm]
        states = len(self.network.states)
        if self.method.algorithm == "iterative-deepening" and not self.network.grid:
            return (fewest, most) if states <= 8 else (states**2 // 4, states**2 // 3)  # passes multiply
        if self.method.algorithm == "hill-climbing":
            states = min(states, 14)  # a long climb seldom gets stuck, and then it is greedy search
        scaled = fewest * states // 8
        return scaled, scaled + most - fewest

    def prompt(self) -> str:
        passes = ", through all the passes" if self.method.algorithm == "iterative-deepening" else ""
        return f"{self.setting()} List the states in the order in which they are picked{passes}."

    def entry(self) -> AnswerBox:
        return AnswerBox("order", self.network.alphabetical, how="Click the states in order.")

    def read(self, text: str) -> Order:
        return self._without_goal(states_in(text, self.network))

    def _without_goal(self, order: Order) -> Order:
        """Where the search never picks the goal, listing it is a mistake."""
        ends_at_goal = len(order) > 1 and order[-1] == self.right.order[-1] == self.network.goal
        return order[:-1] if ends_at_goal else order

    def outcome(self, made: SolvedRun) -> str:
        return ", ".join(made.order)

    def judge(self, answer: Order) -> Credit:
        right = self._without_goal(self.right.order)
        if answer == right:
            return Credit(1)
        step = agreement(answer, right)
        if step == len(self.right.steps):
            return Credit(order_credit(answer, right), f"The search ends after step {step}; you went on.")
        waiting = self.right.steps[step]
        yours = next(
            (self.labelled(route) for route in waiting if route.state in answer[step : step + 1]), ""
        )
        if step == len(answer):
            did = "ended the search"
        else:
            did = f"picked {yours}" if yours else f"picked {answer[step]}, which was not waiting"
        fact = f"Step {step + 1}: you {did}, but the state to pick is {self.labelled(waiting[0])}."
        return Credit(order_credit(answer, right), fact)

    def working(self, answer: Order | None) -> list[Scene]:
        if answer is None:
            return [*self.pictures(), self.steps_table([])]
        if self.judge(answer).credit == 1:
            return answer_replay(self, self.right.order, self.right.path)
        return answer_replay(self, answer, ())

    def self_check(self) -> dict[str, Any]:
        return {"accepted": [self.solution(), ", ".join(self._without_goal(self.right.order))]}
