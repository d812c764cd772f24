"""How a failing heuristic is shrunk, named and shown."""

from collections.abc import Iterable, Sequence

from grader.kinds.base import Trial
from grader.kinds.explainer import Example, Explainer
from grader.kinds.heuristic.cases import HeuristicCase, Searches, Survey
from grader.kinds.heuristic.domains import PuzzleDomain
from grader.kinds.heuristic.kind import HeuristicKind, HeuristicRun, flaw_in
from grader.scenes import Scene
from grader.text import number

HeuristicTrial = Trial[HeuristicCase, HeuristicRun]
MOST_STATES_TO_PRINT = 20


def _shown(survey: Survey, run: HeuristicRun) -> list[tuple[tuple[int, ...], str]]:
    """The states at fault, each with a caption."""
    flaw = None if run.stop else flaw_in(survey, run)
    shown = []
    for place, state in enumerate(flaw.states if flaw else ([0] if len(survey.bounds) == 1 else [])):
        label = "One step later, your" if place else "Your"
        estimate = number(run.values[state]) if state < len(run.values) else "missing"
        cost = f" A solution costs {survey.bounds[state]}." if flaw and flaw.code == "overestimates" else ""
        shown.append((tuple(survey.states[state]), f"{label} estimate is {estimate}.{cost}"))
    return shown


class HeuristicExplainer(Explainer[HeuristicCase, HeuristicRun]):
    kind: HeuristicKind
    shows_costliest = True

    @property
    def recognised(self) -> frozenset[str]:
        return frozenset(["cache-ignores-map"])

    def examples(self) -> Sequence[Example]:
        return [Example(survey) for survey in self.probes()]

    def probes(self) -> Sequence[HeuristicCase]:
        return [Survey.around(self.kind.domain, *region) for region in self.kind.domain.small_regions()]

    def recognise(self, probes: Sequence[HeuristicTrial]) -> list[str]:
        """Estimates that suit the large map, and vary, come back unchanged on its small copy."""
        if isinstance(self.kind.domain, PuzzleDomain) or len(probes) != 3:
            return []
        large, _, small = probes
        suited = bool(small.verdict.faults) and not large.verdict.faults and len(set(large.run.values)) > 2
        return (
            ["cache-ignores-map"] if suited and sorted(small.run.values) == sorted(large.run.values) else []
        )

    def simpler(self, content: HeuristicCase) -> Iterable[HeuristicCase]:
        return content.parts() if isinstance(content, Survey) else ()

    def conceals_origin(self, content: HeuristicCase) -> bool:
        """A salesman's state comes with the whole of its map."""
        return isinstance(self.kind.domain, PuzzleDomain)

    def behaviour(self, trial: HeuristicTrial) -> object:
        return super().behaviour(trial), [round(value, 6) + 0 for value in trial.run.values]

    def text(self, trial: HeuristicTrial) -> str:
        case = trial.content
        if isinstance(case, Searches):
            return ""
        parts = [
            f"{label}\n{self.kind.domain.text(state, case.context)}"
            for state, label in _shown(case, trial.run)
        ]
        return "\n\n".join([*parts, *self.kind.domain.setting_text(case.context)])

    def scenes(self, trial: HeuristicTrial) -> list[Scene]:
        case = trial.content
        if isinstance(case, Searches):
            return []  # the showcase has its table
        shown = _shown(case, trial.run)
        pictures = [
            self.kind.domain.picture(state, case.context, label, shown[0][0]) for state, label in shown
        ]
        return [*pictures, *self.kind.domain.setting(case.context)]

    def showcase(self, public: Sequence[HeuristicTrial]) -> list[Scene]:
        if any(fault.check == "admissible" for trial in public for fault in trial.verdict.faults):
            return []
        return [
            self.kind.ladder.table(self.kind.total(trial.content, trial.run), "in the public searches")
            for trial in public
            if isinstance(trial.content, Searches) and not (trial.run.stop or trial.run.odd)
        ]

    def expected(self, trial: HeuristicTrial) -> str:
        if isinstance(case := trial.content, Searches):
            return f"For full marks, the expansions add up to at most {min(self.kind.options.steps):,}."
        costs = list(case.bounds[:MOST_STATES_TO_PRINT])
        return f"Solutions from these states cost {costs}. {super().expected(trial)}"

    def reproduction(self, content: HeuristicCase) -> list[str]:
        names = self.kind.domain.parameters
        call = f"{self.kind.task.function}({', '.join(['state', *names])})"
        if isinstance(content, Survey):
            states = [*map(tuple, content.states[:MOST_STATES_TO_PRINT])]
            context = [f"{name} = {value}" for name, value in zip(names, content.context, strict=True)]
            return [
                self.import_line,
                "",
                *context,
                f"states = {states}",
                f"print([{call} for state in states])",
            ]
        made, problem = self.kind.domain.problem_type, self.kind.domain.source
        return [
            self.import_line,
            "from searchlab.effort import expansions",
            f"from {made.__module__} import {made.__name__}",
            "",
            "searches = [",
            *(f"    {(start, *context, cost)}," for start, context, cost in content.searches),
            "]",
            f"for {', '.join(['start', *names])}, cost in searches:",
            f"    print(expansions({problem}, lambda state: {call}, cost, most={self.kind.ladder.most}))",
        ]
