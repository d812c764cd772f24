"""How a failing heuristic is shrunk, named and shown."""

from collections.abc import Iterable, Sequence
from typing import Any

from grader.kinds.base import Trial
from grader.kinds.explainer import Example, Explainer
from grader.kinds.heuristic.cases import HeuristicCase, Searches, Survey
from grader.kinds.heuristic.domains import DOMAINS, PuzzleDomain
from grader.kinds.heuristic.kind import HeuristicKind, HeuristicRun, flaw_in
from grader.kinds.heuristic.own_problem import OwnSurvey
from grader.scenes import Scene
from grader.text import number

HeuristicTrial = Trial[HeuristicCase, HeuristicRun]
MOST_STATES_TO_PRINT = 20


def _shown(survey: Survey | OwnSurvey, run: HeuristicRun) -> list[tuple[Any, str]]:
    """The states at fault, each with a caption."""
    flaw = None if run.stop else flaw_in(survey, run)
    shown = []
    for place, state in enumerate(flaw.states if flaw else ([0] if len(survey.bounds) == 1 else [])):
        label = "One step later, your" if place else "Your"
        estimate = number(run.values[state]) if state < len(run.values) else "missing"
        cost = (
            f" A solution costs {number(survey.bounds[state])}."
            if flaw and flaw.code == "overestimates"
            else ""
        )
        shown.append((survey.state(state), f"{label} estimate is {estimate}.{cost}"))
    return shown


class HeuristicExplainer(Explainer[HeuristicCase, HeuristicRun]):
    kind: HeuristicKind
    shows_costliest = True

    @property
    def known_mistakes(self) -> frozenset[str]:
        return frozenset(["cache-ignores-map"] if self.kind.domain else [])

    def examples(self) -> Sequence[Example]:
        return [Example(survey) for survey in self.probes()]

    def probes(self) -> Sequence[HeuristicCase]:
        domain = self.kind.domain
        return [Survey.around(domain, *region) for region in domain.small_regions()] if domain else []

    def recognise(self, probes: Sequence[HeuristicTrial]) -> list[str]:
        """Estimates that suit the large map, and vary, come back unchanged on its small copy."""
        if isinstance(self.kind.domain, PuzzleDomain | None) or len(probes) != 3:
            return []
        large, _, small = probes
        suited = bool(small.verdict.faults) and not large.verdict.faults and len(set(large.run.values)) > 2
        return (
            ["cache-ignores-map"] if suited and sorted(small.run.values) == sorted(large.run.values) else []
        )

    def simpler(self, content: HeuristicCase) -> Iterable[HeuristicCase]:
        return () if isinstance(content, Searches) else content.parts()

    def conceals_origin(self, content: HeuristicCase) -> bool:
        """A salesman's state comes with the whole of its map, and an author's with its problem."""
        return isinstance(self.kind.domain, PuzzleDomain)

    def failure_signature(self, trial: HeuristicTrial) -> object:
        return super().failure_signature(trial), [round(value, 6) + 0 for value in trial.run.values]

    def text(self, trial: HeuristicTrial) -> str:
        case = trial.content
        if isinstance(case, Searches):
            return ""
        if isinstance(case, OwnSurvey):
            own = case.world.opened()
            draw = getattr(own.owner, "draw", repr)
            shown = ((own.objects.get(state, state), label) for state, label in _shown(case, trial.run))
            return "\n\n".join(f"{label}\n{draw(state)}" for state, label in shown)
        domain = DOMAINS[case.problem]
        parts = [f"{label}\n{domain.text(state, case.context)}" for state, label in _shown(case, trial.run)]
        return "\n\n".join([*parts, *domain.setting_text(case.context)])

    def scenes(self, trial: HeuristicTrial) -> list[Scene]:
        case = trial.content
        if not isinstance(case, Survey):
            return []  # the showcase has the table of searches, and an author's states are drawn as text
        shown, domain = _shown(case, trial.run), DOMAINS[case.problem]
        pictures = [domain.picture(state, case.context, label, shown[0][0]) for state, label in shown]
        return [*pictures, *domain.setting(case.context)]

    def showcase(self, public: Sequence[HeuristicTrial]) -> list[Scene]:
        if any(fault.check == "admissible" for trial in public for fault in trial.verdict.faults):
            return []
        return [
            self.kind.tiers.table(self.kind.total(trial.content, trial.run), "in the public searches")
            for trial in public
            if isinstance(trial.content, Searches) and not (trial.run.stop or trial.run.malformed_answer)
        ]

    def expected(self, trial: HeuristicTrial) -> str:
        if isinstance(case := trial.content, Searches) or trial.verdict.faults[0].code == "too-weak":
            return f"For full marks, the expansions add up to at most {min(self.kind.options.steps):,}."
        costs = list(case.bounds[:MOST_STATES_TO_PRINT])
        return f"Solutions from these states cost {costs}. {super().expected(trial)}"

    def reproduction(self, content: HeuristicCase) -> list[str]:
        if isinstance(content, OwnSurvey):
            return self._own_reproduction(content)
        domain = DOMAINS[content.problem]
        names = domain.parameters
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
        made, problem = domain.problem_type, domain.source
        return [
            self.import_line,
            "from searchlab.effort import expansions",
            f"from {made.__module__} import {made.__name__}",
            "",
            "searches = [",
            *(f"    {(start, *context, cost)}," for start, context, cost in content.searches),
            "]",
            f"for {', '.join(['start', *names])}, cost in searches:",
            f"    print(expansions({problem}, lambda state: {call}, cost, most={self.kind.tiers.most}))",
        ]

    def _own_reproduction(self, survey: OwnSurvey) -> list[str]:
        states = survey.world.real(survey.states[:MOST_STATES_TO_PRINT])
        if states is None or not (source := survey.world.source("problem")):
            return []
        call = f"{self.kind.task.function}(state, problem)"
        start = [self.import_line, "", *source]
        if survey.start is None or not self.kind.tiers.steps:
            return [*start, f"states = {[*states]}", f"print([{call} for state in states])"]
        cost = survey.bounds[survey.start]
        rounding = "" if all(step == int(step) for _, _, step in survey.links) else ", rounds_up=False"
        counting = f"expansions(problem, lambda state: {call}, {cost}{rounding})"
        return [*start, "from searchlab.effort import expansions", f"print({counting})"]
