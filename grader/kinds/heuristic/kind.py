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
from grader.kinds.heuristic.own_problem import OwnSurvey
from grader.kinds.heuristic.tiers import Steps, Tiers
from grader.kinds.returned import quoted
from grader.kinds.search.written import written_problem
from grader.record import Settings
from grader.sandbox.inside.harnesses.heuristic import HUGE, Payload, efforts
from grader.text import plural


class Options(Steps):
    problem: str = ""
    """Empty for whatever problem each case is."""


class Written(Settings):
    problem: str
    start: Any = None
    """To survey."""
    starts: list[Any] | None = None
    """To search from."""


class HeuristicRun(Run):
    values: list[float] = Field(default_factory=list)
    malformed_answer: str = ""
    """The answer after the last value, if it was no number."""


class HeuristicKind(Kind[HeuristicCase, HeuristicRun]):
    harness = "heuristic"
    run_type = HeuristicRun
    options_type = Options
    forgives_rare_crashes = False

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.domain = DOMAINS[self.chosen("problem", DOMAINS)] if self.options.problem else None
        self.tiers = Tiers(self.options.steps)
        consistent = "Is consistent"
        if self.tiers.steps:  # or else an estimate of 0 would earn it
            consistent += f", with A* expanding at most {plural(self.tiers.most, 'state')}"
        self.checks = {
            "admissible": "Is admissible, which every other check needs too",
            "consistent": consistent,
            **self.tiers.titles,
        }

    @classmethod
    def parse_case(cls, table: dict[str, Any], folder: Path, where: Place) -> Any:
        if "problem" not in table:
            return written_problem(table, folder, where)
        case = validated(Written, table, where)
        domain = domain_named(case.problem)
        if (case.start is None) == (case.starts is None):
            raise ValueError("give `start` for a survey, or `starts` for searches")
        if case.starts is None:
            return Survey.of(domain, domain.read(case.start))
        return Searches.of(domain, [*map(domain.read, case.starts)])

    @classmethod
    def make_case(cls, source: Any) -> HeuristicCase:
        return source if isinstance(source, Survey | Searches) else OwnSurvey.of(source)

    def covers(self, content: HeuristicCase) -> Sequence[str]:
        if isinstance(content, OwnSurvey):
            return () if self.domain else tuple(self.checks)
        if content.problem != self.options.problem:
            return ()
        if isinstance(content, Searches):
            return [*self.tiers.steps, "consistent"] if self.tiers.steps else ()
        return tuple(self.checks)

    def payload(self, content: HeuristicCase) -> Payload:
        if isinstance(content, Survey):
            return Payload(content.packed_states, content.context)
        if isinstance(content, OwnSurvey):
            return Payload(world=content.world.sent(self.shared_modules), states=content.states)
        domain = DOMAINS[content.problem]
        made = domain.problem_type
        searches = tuple(
            (domain.arguments(Instance(start, context)), context, cost)
            for start, context, cost in content.searches
        )
        return Payload(
            problem_type=f"{made.__module__}:{made.__name__}", searches=searches, most=self.tiers.most
        )

    def seconds(self, content: HeuristicCase) -> float:
        """There is time to build a table on the first call."""
        return 5 + 2e-4 * (20 * self.tiers.most if isinstance(content, Searches) else len(content.bounds))

    def judge(self, content: HeuristicCase, run: HeuristicRun, reference: HeuristicRun | None) -> Verdict:
        if not abs(sum(run.values)) <= HUGE * len(run.values):  # one of them is infinite, or no number
            raise Garbled
        if isinstance(content, Searches):
            return Verdict(tuple(self._missed_steps(content, run)))
        if (flaw := flaw_in(content, run)) is None:
            return Verdict(tuple(self._missed_steps(content, run)))
        checks = ["consistent"] if flaw.code == "inconsistent" else [*self.checks]
        fault = Fault(checks[0], flaw.code, flaw.fact, *RULES[flaw.code])
        missed = self._missed_steps(content, run) if flaw.code == "inconsistent" else []
        return Verdict((*map(fault.blocking, checks), *missed))

    def _missed_steps(self, case: HeuristicCase, run: HeuristicRun) -> list[Fault]:
        if isinstance(case, Survey) or not self.tiers.steps:
            return []
        if run.malformed_answer:
            fact = f"You returned {quoted(run.malformed_answer)} for a state that A* asked about."
            return [Fault(check, "not-a-number", fact, *RULES["not-a-number"]) for check in self.covers(case)]
        if isinstance(case, OwnSurvey):
            total, where = case.effort(run.values, self.tiers.most), "from this problem's start"
        else:
            total, where = self.total(case, run), f"in {plural(len(case.searches), 'search', 'searches')}"
        faults = self.tiers.faults(total, where)
        return [*faults, replace(faults[0], check="consistent")] if total > self.tiers.most else faults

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
        return len(content.searches if isinstance(content, Searches) else content.bounds)

    def rules(self) -> list[str]:
        return self.tiers.rules(self.task.function)


def flaw_in(survey: Survey | OwnSurvey, run: HeuristicRun) -> Flaw | None:
    if (
        len(run.values) >= len(survey.bounds)
        if run.malformed_answer
        else len(run.values) != len(survey.bounds)
    ):
        raise Garbled
    return first_flaw(survey, run.values, run.malformed_answer)
