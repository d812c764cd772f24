"""The `cs188-search` kind: the search kind, called with CS188's problems and answered in actions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from grader.assignment.settings import Task
from grader.kinds.base import Example, Fault, Verdict
from grader.kinds.cs188 import dot_test
from grader.kinds.search.case import SearchCase
from grader.kinds.search.kind import SearchKind, SearchTrial
from grader.kinds.search.paths import SearchRun
from grader.runtime.harnesses.cs188_search import Steps
from grader.scenes import Scene

NO_PATH = "no-path"
OPEN_POINTS = {"no-solution-mishandled": NO_PATH, "never-reopens": "reopening"}
"""Mistakes in what the course leaves open, and the check that each belongs to."""
SLIPS = ("path-reversed", "returns-states", "action-before-start")
ACTIONS_RULE = "A search returns the list of actions that leads from the start to a goal."
RULES = {
    **dict.fromkeys(("not-a-path", "wrong-end", "missed-path"), ACTIONS_RULE),
    "invented-path": "Where no path exists, a search returns [] or None.",
}


class ActionsRun(SearchRun):
    """With `odd`, the `path` is only what the answer seems to stand for."""

    empty: bool = False
    """It returned [], which stands for None."""
    slip: Literal["", "path-reversed", "returns-states", "action-before-start"] = ""


class Cs188SearchKind(SearchKind):
    harness = "cs188_search"
    run_type = ActionsRun
    recognised = SearchKind.recognised.union(SLIPS)

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        if dot_test.is_named_in(table):
            return dot_test.graphs(table, folder, where)
        return super().written(table, folder, where)

    @classmethod
    def content(cls, source: Any) -> SearchCase:
        case = super().content(source)
        for state, steps in enumerate(case.edges):
            if len(dict(steps)) < len(set(steps)):
                raise ValueError(f"two steps from {case.name(state)} to one state differ in cost; keep one")
        return case

    def payload(self, content: SearchCase) -> Any:
        tables, budget, informed = super().payload(content)
        may_repeat = self.conventions.repeats == "note"
        return tables, budget + len(content.states), informed, _steps(content), may_repeat

    def judge(self, content: SearchCase, run: SearchRun, model: SearchRun | None) -> Verdict:
        verdict = super().judge(content, run, model)
        return replace(verdict, faults=tuple(_reworded(fault, run) for fault in verdict.faults))

    def judge_stopped(self, content: SearchCase, run: SearchRun) -> Fault | None:
        fault = super().judge_stopped(content, run)
        return _reworded(fault, run) if fault else None

    def examples(self) -> Sequence[Example]:
        return [
            each if each.content.solvable else each._replace(check=NO_PATH) for each in super().examples()
        ]

    def recognise(self, probes: Sequence[SearchTrial]) -> list[str]:
        # One action reads the same both ways, so only longer paths tell.
        runs = [
            probe.run for probe in probes if probe.content.is_tree and (probe.content.fewest_steps or 0) > 1
        ]
        slips = {run.slip for run in runs if isinstance(run, ActionsRun)}
        found = [*slips] if len(slips) == 1 and all(slips) else []
        return without_notes(found + super().recognise(probes), OPEN_POINTS, self.task)

    def scenes(self, trial: SearchTrial) -> list[Scene]:
        """A list that is not one of actions has no path to draw."""
        run = trial.run.model_copy(update={"path": None}) if trial.run.odd else trial.run
        return super().scenes(replace(trial, run=run))

    def reproduction(self, content: SearchCase) -> list[str]:
        """It needs nothing of ours, so that it runs in the student's Pacman folder."""
        states, informed = content.states, self.algorithm.informed
        goals = [states[goal] for goal in sorted(content.goals)]
        estimates = dict(zip(states, content.estimates, strict=True))
        return [
            self.import_line,
            "",
            "steps = {  # state: {action: (next state, cost)}",
            *(f"    {state!r}: {steps!r}," for state, steps in _steps(content).items()),
            "}",
            *[f"estimates = {estimates!r}"] * informed,
            "",
            "class Problem:",
            f"    def getStartState(self): return {states[0]!r}",
            f"    def isGoalState(self, s): return s in {goals!r}",
            "    def getSuccessors(self, s): return [(t, a, c) for a, (t, c) in steps[s].items()]",
            "    def getCostOfActions(self, actions):",
            "        s, total = self.getStartState(), 0",
            "        for action in actions:",
            "            s, cost = steps[s][action]",
            "            total += cost",
            "        return total",
            "",
            f"print({self.task.function}(Problem(){', lambda s, problem=None: estimates[s]' * informed}))",
        ]


def without_notes(mistakes: list[str], checks: dict[str, str], task: Task) -> list[str]:
    """A mistake that costs nothing is not named as the cause of lost marks."""
    return [name for name in mistakes if name not in checks or task.checks.get(checks[name], not task.checks)]


def _reworded(fault: Fault, run: SearchRun) -> Fault:
    empty = isinstance(run, ActionsRun) and run.empty
    return replace(
        fault,
        fact=fault.fact.replace("You returned None", "You returned []") if empty else fault.fact,
        rule=RULES.get(fault.code, fault.rule),
        hint=fault.hint.replace("`is_goal`", "`isGoalState`"),
    )


@lru_cache(maxsize=1024)
def _steps(case: SearchCase) -> Steps:
    """Every task sends this same object, so a job holds it once."""
    states = case.states
    return {
        state: {_action(case, state, states[target]): (states[target], cost) for target, cost in steps}
        for state, steps in zip(states, case.edges, strict=True)
    }


def _action(case: SearchCase, source: Any, target: Any) -> str:
    if not case.drawing:
        return f"{source}->{target}"
    down, right = target[0] - source[0], target[1] - source[1]
    return ("", "South", "North")[down] + ("", "East", "West")[right]
