"""Is the heuristic admissible, and which state shows that it is not?"""

from dataclasses import dataclass

from grader.questions.graphs.heuristic import Claim, HeuristicQuestion, Witness
from grader.questions.typed import names
from grader.scenes import Scene, Table
from grader.text import number


@dataclass(frozen=True)
class Admissible(HeuristicQuestion):
    quality = "admissible"
    flaws = ("high", "high", "low", "none")
    answer_format = "`yes`, or `no` and a state, such as `no, B`."

    def prompt(self) -> str:
        return f"The goal is {self.network.goal}. Is h admissible? If not, name a state that shows it."

    def witnesses(self) -> dict[Witness, str]:
        network = self.network
        return {
            (
                state,
            ): f"h({state}) = {network.estimate(state)}, but the goal can be reached for {number(cost)}"
            for state, cost in network.costs_to(network.goal).items()
            if network.estimate(state) > cost
        }

    def read_witnesses(self, text: str) -> frozenset[Witness]:
        return frozenset((state,) for state in names(text, self.network.states))

    def working(self, answer: Claim | None) -> list[Scene]:
        network, witnesses = self.network, self.witnesses()
        named = answer.witnesses if answer else frozenset()
        rows = [
            [
                state + " (your answer)" * ((state,) in named),
                str(network.estimate(state)),
                number(cost),
                "no" if (state,) in witnesses else "yes",
            ]
            for state, cost in network.costs_to(network.goal).items()
        ]
        marked = [state for (state,) in witnesses]
        table = Table(
            header=["State", "h", "Least cost to the goal", "h ≤ that cost?"],
            rows=rows,
            marked_rows=[network.place(state) for state in marked],
        )
        return [network.graph_picture(costs=True, estimates=True, states=marked), table]
