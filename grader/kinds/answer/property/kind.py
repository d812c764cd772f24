"""How a property task is called, judged and shown."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds.answer.kind import AnswerKind, AnswerRun
from grader.kinds.answer.property import examples
from grader.kinds.answer.property.facts import PROPERTIES, PropertyCase, Rivals
from grader.kinds.base import Fault, Trial, Verdict
from grader.kinds.explainer import Example, Explainer
from grader.kinds.returned import shown
from grader.kinds.search import scenes
from grader.kinds.search.simpler import simpler_cases
from grader.kinds.search.written import Written, problem_source, written_problem
from grader.record import Settings
from grader.sandbox.inside.harnesses.answer import Payload
from grader.scenes import GraphPicture, Scene, Table
from grader.text import number

MOST_STATES_TO_DRAW = 40


class Options(Settings):
    property: str = ""
    """Defaults to the task's id."""


class WrittenRivals(Written):
    second: dict[str, int | float] | None = None


PropertyTrial = Trial[PropertyCase, AnswerRun]


class PropertyKind(AnswerKind[PropertyCase]):
    options_type = Options

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        name = self.chosen("property", PROPERTIES)
        self.property = PROPERTIES[name]

    @classmethod
    def parse_case(cls, table: dict[str, Any], folder: Path, where: Place) -> Any:
        second = validated(WrittenRivals, table, where).second
        problem = written_problem({key: table[key] for key in table if key != "second"}, folder, where)
        return problem if second is None else Rivals(problem, second)

    @classmethod
    def make_case(cls, source: Any) -> PropertyCase:
        return PropertyCase.of(source)

    def covers(self, content: PropertyCase) -> Sequence[str]:
        return tuple(self.checks) if (content.second is not None) == (self.property.heuristics == 2) else ()

    def payload(self, content: PropertyCase) -> Payload:
        problem = content.problem
        columns = (problem.estimates, content.second or ())[: self.property.heuristics]
        estimates = [dict(zip(problem.states, column, strict=True)) for column in columns]
        return Payload("problem", (problem.space, int(self._budget(content) * self.limits.budget), estimates))

    def _budget(self, content: PropertyCase) -> int:
        """Enough to relax every edge again and again from every state."""
        return 5000 + 20 * min(len(content.problem.states), 100) ** 3

    def seconds(self, content: PropertyCase) -> float:
        return 1 + min(self._budget(content) * 2e-5, 20)

    def judge(self, content: PropertyCase, run: AnswerRun, reference: AnswerRun | None) -> Verdict:
        truth = self.property.truth(content)
        # 1 will do for True, but False is no depth of 0.
        fits = isinstance(truth.value, bool) or not isinstance(run.value, bool)
        if fits and run.value == truth.value:
            return Verdict()
        fact = f"You returned {run.said}, but the answer is `{truth.value}`: {truth.reason}."
        code = {True: "wrongly-denied", False: "wrongly-affirmed"} if isinstance(truth.value, bool) else {}
        way = code.get(bool(truth.value), "wrong-result")
        return Verdict((Fault("result", way, fact, self.property.rule, self.property.hint),))

    def size(self, content: PropertyCase) -> int:
        return len(content.problem.states)


class PropertyExplainer(Explainer[PropertyCase, AnswerRun]):
    kind: PropertyKind

    def examples(self) -> Sequence[Example]:
        groups = ((examples.ORDINARY, ""), (examples.EDGE_CASES, "edge-cases"))
        return [Example(PropertyCase.of(source), check) for sources, check in groups for source in sources]

    def simpler(self, content: PropertyCase) -> Iterable[PropertyCase]:
        return map(PropertyCase, simpler_cases(content.problem)) if content.second is None else ()

    def probes(self) -> Sequence[PropertyCase]:
        return [content for content, _ in self.examples()]

    def failure_signature(self, trial: PropertyTrial) -> object:
        answer = trial.run.value
        return shown(int(answer) if isinstance(answer, bool) else answer)

    def text(self, trial: PropertyTrial) -> str:
        second = f"\n\nsecond = {_second(trial.content)}" if trial.content.second else ""
        return scenes.case_text(trial.content.problem, self.kind.property.heuristics > 0) + second

    def scenes(self, trial: PropertyTrial) -> list[Scene]:
        problem, second = trial.content.problem, trial.content.second
        if len(problem.states) > MOST_STATES_TO_DRAW:
            return []
        truth = self.kind.property.truth(trial.content)
        picture = scenes.picture(problem, self.kind.property.heuristics == 1)
        marks: dict[str, Any] = {"marked_states": [*map(scenes.placing(problem), truth.states)]}
        if isinstance(picture, GraphPicture):
            marks["marked_edges"] = list(truth.edges)
        found: list[Scene] = [picture.model_copy(update=marks)]
        if self.kind.property.heuristics and (second or self.kind.property is PROPERTIES["is_admissible"]):
            header = ["State", *(("First", "Second") if second else ("h", "Cheapest cost to a goal"))]
            states, other = list(problem.depths), second or problem.remaining
            rows = [
                [problem.name(each), number(problem.estimates[each]), number(other[each])] for each in states
            ]
            found.append(Table(header=header, rows=rows, marked_rows=[*map(states.index, truth.states)]))
        return found

    def reproduction(self, content: PropertyCase) -> list[str]:
        count = self.kind.property.heuristics
        arguments = ["problem", "problem.estimate", "second.get"][: count + 1]
        source = problem_source(content.problem, count > 0) + (
            [f"second = {_second(content)}"] if count == 2 else []
        )
        return [self.import_line, *source, f"print({self.kind.task.function}({', '.join(arguments)}))"]


def _second(content: PropertyCase) -> dict[Any, float]:
    return dict(zip(content.problem.states, content.second or (), strict=False))
