"""How a heuristic task is called and judged."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.tables import validated
from grader.kinds.base import Fault, Garbled, Kind, Run, Verdict
from grader.kinds.heuristic.cases import HeuristicCase, Searches, Survey
from grader.kinds.heuristic.domains import DOMAINS, Instance, domain_named
from grader.kinds.heuristic.judging import RULES, Flaw, first_flaw
from grader.kinds.heuristic.ladder import Ladder, Steps
from grader.kinds.returned import quoted
from grader.record import Settings
from grader.sandbox.inside.harnesses.heuristic import HUGE, Payload, efforts
from grader.text import plural


class Options(Steps):
    problem: str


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


class HeuristicKind(Kind[HeuristicCase, HeuristicRun]):
    harness = "heuristic"
    run_type = HeuristicRun
    options_type = Options
    forgives_rare_crashes = False

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.domain = DOMAINS[self.chosen("problem", DOMAINS)]
        self.ladder = Ladder(self.options.steps)
        consistent = "Is consistent"
        if self.ladder.steps:  # or else an estimate of 0 would earn it
            consistent += f", with A* expanding at most {plural(self.ladder.most, 'state')}"
        self.checks = {
            "admissible": "Is admissible, which every other check needs too",
            "consistent": consistent,
            **self.ladder.titles,
        }

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: Place) -> Any:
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
            return [*self.ladder.steps, "consistent"] if self.ladder.steps else ()
        return tuple(self.checks)

    def payload(self, content: HeuristicCase) -> Payload:
        if isinstance(content, Survey):
            return Payload(content.packed_states, content.context)
        domain, made = self.domain, self.domain.problem_type
        searches = tuple(
            (domain.arguments(Instance(start, context)), context, cost)
            for start, context, cost in content.searches
        )
        return Payload(
            problem_type=f"{made.__module__}:{made.__name__}", searches=searches, most=self.ladder.most
        )

    def seconds(self, content: HeuristicCase) -> float:
        """There is time to build a table on the first call."""
        return 5 + 2e-4 * (len(content.bounds) if isinstance(content, Survey) else 20 * self.ladder.most)

    def judge(self, content: HeuristicCase, run: HeuristicRun, reference: HeuristicRun | None) -> Verdict:
        if not abs(sum(run.values)) <= HUGE * len(run.values):  # one of them is infinite, or no number
            raise Garbled
        if isinstance(content, Searches):
            return Verdict(tuple(self._missed_steps(content, run)))
        if (flaw := flaw_in(content, run)) is None:
            return Verdict()
        checks = ["consistent"] if flaw.code == "inconsistent" else [*self.checks]
        fault = Fault(checks[0], flaw.code, flaw.fact, *RULES[flaw.code])
        return Verdict(tuple(map(fault.blocking, checks)))

    def _missed_steps(self, case: Searches, run: HeuristicRun) -> list[Fault]:
        if run.odd:
            fact = f"You returned {quoted(run.odd)} for a state that A* asked about."
            return [Fault(check, "not-a-number", fact, *RULES["not-a-number"]) for check in self.covers(case)]
        total = self.total(case, run)
        faults = self.ladder.faults(total, f"in {plural(len(case.searches), 'search', 'searches')}")
        return [*faults, replace(faults[0], check="consistent")] if total > self.ladder.most else faults

    def total(self, case: Searches, run: HeuristicRun) -> int:
        """A count from the student's process cannot be trusted, so A* is run again on the recorded values."""
        values = iter(run.values)

        def recorded(*_: Any) -> float:
            if (value := next(values, None)) is None:
                raise Garbled
            return value

        return sum(efforts(self.payload(case), recorded))

    def answers(self, content: HeuristicCase, run: HeuristicRun) -> Sequence[float]:
        return run.values

    def size(self, content: HeuristicCase) -> int:
        return len(content.bounds if isinstance(content, Survey) else content.searches)

    def rules(self) -> list[str]:
        return self.ladder.rules(self.task.function)


def flaw_in(survey: Survey, run: HeuristicRun) -> Flaw | None:
    if len(run.values) >= len(survey.bounds) if run.odd else len(run.values) != len(survey.bounds):
        raise Garbled
    return first_flaw(survey, run.values, run.odd)
