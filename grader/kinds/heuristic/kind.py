"""How a heuristic task is called, judged and shown."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from grader.assignment.settings import Assignment, Settings, Task
from grader.assignment.tables import validated
from grader.kinds.base import Example, Fault, Garbled, Kind, Run, Trial, Verdict
from grader.kinds.heuristic.cases import HeuristicCase, Searches, Survey
from grader.kinds.heuristic.domains import DOMAINS, Puzzle, domain_named
from grader.kinds.heuristic.flaws import RULES, Flaw, first_flaw
from grader.runtime.harnesses.heuristic import HUGE, efforts
from grader.scenes import Scene, Table
from grader.text import listing, number, plural

MOST_STATES_TO_PRINT = 20
SMALL_MAP = [(0, 0), (0, 3), (4, 0), (8, 3)]
LARGE_MAP = [(100 * x, 100 * y) for x, y in SMALL_MAP]
STEP_RULE = "The closer a heuristic comes to the true cost, the fewer states A* expands."
STEP_HINT = "Which rule of the problem could you drop, and leave a problem that is easy to solve exactly?"


class Options(Settings):
    problem: Literal["sliding", "salesman", "cube"]
    steps: list[Annotated[int, Field(ge=0, le=100_000)]] = Field(default_factory=list)
    """The most expansions that A* may need for each step of the mark."""

    @field_validator("steps")
    @classmethod
    def _falling(cls, steps: list[int]) -> list[int]:
        if steps != sorted(set(steps), reverse=True):
            raise ValueError("each must be lower than the one before")
        return steps


class Written(Settings):
    problem: str
    start: Any = None
    """To survey."""
    starts: list[Any] | None = None
    """To search from."""


class HeuristicRun(Run):
    values: list[float] = Field(default_factory=list)
    odd: str = ""
    """The answer after the last value, if it was no number."""


HeuristicTrial = Trial[HeuristicCase, HeuristicRun]


class HeuristicKind(Kind[HeuristicCase, HeuristicRun]):
    harness = "heuristic"
    run_type = HeuristicRun
    options_type = Options
    shows_costliest = True
    forgives_rare_crashes = False
    recognised = frozenset(["cache-ignores-map"])

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.domain = DOMAINS[self.options.problem]
        self.steps: dict[str, int] = {f"step-{n}": most for n, most in enumerate(self.options.steps, 1)}
        self.most = max(self.steps.values(), default=0)
        self.checks = {
            "admissible": "Is admissible, which every other check needs too",
            "consistent": "Is consistent" + ", and reaches the first step" * bool(self.steps),
            **{step: f"A* expands at most {plural(most, 'state')}" for step, most in self.steps.items()},
        }

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        case = validated(Written, table, where)
        domain = domain_named(case.problem)
        if (case.start is None) == (case.starts is None):
            raise ValueError("give `start` for a survey, or `starts` for searches")
        if case.starts is None:
            return Survey.of(domain, domain.read(case.start))
        return Searches.of(domain, [*map(domain.read, case.starts)])

    @classmethod
    def content(cls, source: Any) -> HeuristicCase:
        if not isinstance(source, Survey | Searches):
            raise ValueError("a heuristic's generator must return a Survey or Searches")
        return source

    def covers(self, content: HeuristicCase) -> Sequence[str]:
        if content.problem != self.domain.name:
            return ()
        if isinstance(content, Searches):
            return [*self.steps, "consistent"] if self.steps else ()
        return tuple(self.checks)

    def payload(self, content: HeuristicCase) -> Any:
        if isinstance(content, Survey):
            return "survey", content.packed_states, content.context
        return "search", content.problem, content.searches, self.most

    def seconds(self, content: HeuristicCase) -> float:
        """There is time to build a table on the first call."""
        return 5 + 2e-4 * (len(content.bounds) if isinstance(content, Survey) else 20 * self.most)

    def judge(self, content: HeuristicCase, run: HeuristicRun, model: HeuristicRun | None) -> Verdict:
        if not abs(sum(run.values)) <= HUGE * len(run.values):  # one of them is infinite, or no number
            raise Garbled
        if isinstance(content, Searches):
            return Verdict(tuple(self._missed_steps(content, run)))
        if (flaw := _flaw(content, run)) is None:
            return Verdict()
        checks = ["consistent"] if flaw.code == "inconsistent" else [*self.checks]
        fault = Fault(checks[0], flaw.code, flaw.fact, *RULES[flaw.code])
        return Verdict(tuple(map(fault.blocking, checks)))

    def _missed_steps(self, case: Searches, run: HeuristicRun) -> list[Fault]:
        if run.odd:
            fact = f"You returned `{run.odd[:200].replace('`', chr(39))}` for a state that A* asked about."
            return [Fault(check, "not-a-number", fact, *RULES["not-a-number"]) for check in self.covers(case)]
        total = self._total(case, run)
        if not (missed := [step for step, most in self.steps.items() if total > most]):
            return []
        searches = plural(len(case.searches), "search", "searches")
        fact = (
            f"With your heuristic, A* expands {self._spelt(total)} in {searches}. "
            f"The next step of the mark allows {self.steps[missed[0]]:,}."
        )
        missed += ["consistent"] * (total > self.most)
        return [Fault(check, "too-weak", fact, STEP_RULE, STEP_HINT) for check in missed]

    def _total(self, case: Searches, run: HeuristicRun) -> int:
        """A count from the student's process cannot be trusted, so A* is run again on the recorded values."""
        values = iter(run.values)

        def recorded(*_: Any) -> float:
            if (value := next(values, None)) is None:
                raise Garbled
            return value

        return sum(efforts(case.problem, case.searches, recorded, self.most))

    def _spelt(self, total: int) -> str:
        return f"more than {plural(self.most, 'state')}" if total > self.most else plural(total, "state")

    def size(self, content: HeuristicCase) -> int:
        return len(content.bounds if isinstance(content, Survey) else content.searches)

    def examples(self) -> Sequence[Example]:
        return [Example(survey) for survey in self.probes()]

    def probes(self) -> Sequence[HeuristicCase]:
        """Near the goal, where a student can work out the true distance by hand."""
        domain = self.domain
        if not isinstance(domain, Puzzle):
            return [Survey.of(domain, domain.read(each)) for each in (LARGE_MAP, SMALL_MAP[:3], SMALL_MAP)]
        goals = dict.fromkeys([domain.solved(3), domain.solved(3, Random(0)), domain.solved(4)])
        return [Survey.around(domain, context, {goal: 0}, radius=2) for goal, context in goals]

    def recognise(self, probes: Sequence[HeuristicTrial]) -> list[str]:
        """Estimates that suit the large map, and vary, come back unchanged on its small copy."""
        if isinstance(self.domain, Puzzle) or len(probes) != 3:
            return []
        large, _, small = probes
        suited = bool(small.verdict.faults) and not large.verdict.faults and len(set(large.run.values)) > 2
        return ["cache-ignores-map"] * (suited and sorted(small.run.values) == sorted(large.run.values))

    def simpler(self, content: HeuristicCase) -> Iterable[HeuristicCase]:
        return content.parts() if isinstance(content, Survey) else ()

    def conceals_origin(self, content: HeuristicCase) -> bool:
        """A salesman's state comes with the whole of its map."""
        return isinstance(self.domain, Puzzle)

    def behaviour(self, trial: HeuristicTrial) -> object:
        return super().behaviour(trial), [round(value, 6) + 0 for value in trial.run.values]

    def text(self, trial: HeuristicTrial) -> str:
        case = trial.content
        if isinstance(case, Searches):
            return ""
        parts = [
            f"{label}\n{self.domain.text(state, case.context)}" for state, label in _shown(case, trial.run)
        ]
        return "\n\n".join([*parts, *self.domain.setting_text(case.context)])

    def scenes(self, trial: HeuristicTrial) -> list[Scene]:
        case = trial.content
        if isinstance(case, Searches):
            return []  # the showcase has its table
        shown = _shown(case, trial.run)
        pictures = [self.domain.picture(state, case.context, label, shown[0][0]) for state, label in shown]
        return [*pictures, *self.domain.setting(case.context)]

    def showcase(self, public: Sequence[HeuristicTrial]) -> list[Scene]:
        if any(fault.check == "admissible" for trial in public for fault in trial.verdict.faults):
            return []
        return [
            self._ladder(self._total(trial.content, trial.run))
            for trial in public
            if isinstance(trial.content, Searches) and not (trial.run.stop or trial.run.odd)
        ]

    def _ladder(self, total: int) -> Table:
        rows = [
            [str(place), f"{most:,}", "yes" if total <= most else "no"]
            for place, most in enumerate(self.steps.values(), 1)
        ]
        caption = f"With your heuristic, A* expands {self._spelt(total)} in the public searches."
        return Table(caption=caption, header=["Step", "Most expansions", "Within it"], rows=rows)

    def reproduction(self, content: HeuristicCase) -> list[str]:
        names = self.domain.parameters
        call = f"{self.task.function}({', '.join(['state', *names])})"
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
        module, problem = self.domain.name, self.domain.source
        return [
            self.import_line,
            "from searchlab.effort import expansions",
            f"from searchlab.{module} import {problem.partition('(')[0]}",
            "",
            "searches = [",
            *(f"    {(start, *context, cost)}," for start, context, cost in content.searches),
            "]",
            f"for {', '.join(['start', *names])}, cost in searches:",
            f"    print(expansions({problem}, lambda state: {call}, cost, most={self.most}))",
        ]

    def rules(self) -> list[str]:
        if not self.steps:
            return []
        budgets = listing(f"{most:,}" for most in self.steps.values())
        return [f"The steps of the mark for `{self.task.function}` allow A* {budgets} expansions."]


def _flaw(survey: Survey, run: HeuristicRun) -> Flaw | None:
    if len(run.values) >= len(survey.bounds) if run.odd else len(run.values) != len(survey.bounds):
        raise Garbled
    return first_flaw(survey, run.values, run.odd)


def _shown(survey: Survey, run: HeuristicRun) -> list[tuple[tuple[int, ...], str]]:
    """The states at fault, each with a caption."""
    flaw = None if run.stop else _flaw(survey, run)
    shown = []
    for place, state in enumerate(flaw.states if flaw else [0] * (len(survey.bounds) == 1)):
        label = "One step later, your" if place else "Your"
        estimate = number(run.values[state]) if state < len(run.values) else "missing"
        cost = f" A solution costs {survey.bounds[state]}." * bool(flaw and flaw.code == "overestimates")
        shown.append((tuple(survey.states[state]), f"{label} estimate is {estimate}.{cost}"))
    return shown
