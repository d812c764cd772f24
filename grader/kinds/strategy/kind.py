"""How a strategy task is called, judged and shown."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from grader.assignment.settings import Assignment, Settings, Task
from grader.assignment.tables import validated
from grader.kinds.base import Example, Fault, Garbled, Kind, Run, Trial, Verdict
from grader.kinds.search.order import tidied
from grader.kinds.search.paths import SearchRun
from grader.kinds.search.scenes import case_text, picture
from grader.kinds.search.written import Written, problem_source, written_problem
from grader.kinds.strategy import examples
from grader.kinds.strategy.case import FEW_RUNS, MOST_WORK, Posed, StrategyCase
from grader.kinds.strategy.chance import Opening, openings, shows_chance
from grader.kinds.strategy.judging import faults_of, first_illegal_step, judges_order, order_fault
from grader.kinds.strategy.replays import scenes_of
from grader.kinds.strategy.strategies import IDA_STAR, STRATEGIES
from grader.scenes import Scene, Table

SETTINGS = ("width", "limit", "runs")
CHANCE_RULE = "Every waiting state must have its chance to be expanded next, and `rng` must decide."


class Options(Settings):
    strategy: str = ""
    """Defaults to the task's id."""


class WrittenSettings(Written):
    width: int = 2
    limit: int | None = None
    runs: int = FEW_RUNS


class Try(SearchRun):
    count: int = Field(default=1, ge=1)
    """How many runs went just so."""


class StrategyRun(Run):
    tries: list[Try] = Field(default_factory=list)
    drew: bool = False
    """Whether any run drew from the generator that it was handed."""


StrategyTrial = Trial[StrategyCase, StrategyRun]


class StrategyKind(Kind[StrategyCase, StrategyRun]):
    harness = "strategy"
    run_type = StrategyRun
    options_type = Options

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        name = self.chosen("strategy", STRATEGIES)
        self.strategy = STRATEGIES[name]
        self.is_random = "rng" in self.strategy.parameters
        self.checks = {
            "path": "Returns a real path to a goal, or None where it should",
            **({"optimal": "The path is the cheapest"} if self.strategy is IDA_STAR else {}),
            "order": "Every expansion, and the stop, follows the rule",
            **({"random": "Every waiting state gets its chance"} if self.is_random else {}),
        }

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        given = validated(WrittenSettings, table, where)
        problem = written_problem({key: table[key] for key in table if key not in SETTINGS}, folder, where)
        return Posed(problem, given.width, given.limit, given.runs)

    @classmethod
    def content(cls, source: Any) -> StrategyCase:
        return StrategyCase.of(source)

    def covers(self, content: StrategyCase) -> Sequence[str]:
        strategy = self.strategy
        if strategy is IDA_STAR and not content.problem.admissible:
            return ()
        if strategy.work and strategy.work(content) > MOST_WORK:
            return ()
        judged = {"order": judges_order(strategy, content), "random": shows_chance(content)}
        return [check for check in self.checks if judged.get(check, True)]

    def payload(self, content: StrategyCase) -> Any:
        settings = {"width": content.width, "limit": content.limit}
        budget = int(self._budget(content) * self.limits.budget)
        return content.problem.tables, budget, self.strategy.parameters, settings, self._runs(content)

    def _runs(self, case: StrategyCase) -> int:
        return case.runs if self.is_random else 1

    def _budget(self, case: StrategyCase) -> int:
        if self.strategy.work:
            return 100 + 10 * self.strategy.work(case)
        return 20 + 2 * (len(case.problem.states) + case.problem.edge_count)

    def seconds(self, content: StrategyCase) -> float:
        return 0.5 + 0.001 * self._budget(content) * min(self._runs(content), 100)

    def judge(self, content: StrategyCase, run: StrategyRun, model: StrategyRun | None) -> Verdict:
        if sum(each.count for each in _checked(content, run)) != self._runs(content):
            raise Garbled
        faults: dict[str, Fault] = {}
        for each in run.tries:
            for fault in faults_of(self.strategy, content, each):
                faults.setdefault(fault.check, fault)
        return Verdict((*faults.values(), *self._chance_faults(content, run)))

    def judge_stopped(self, content: StrategyCase, run: StrategyRun) -> Fault | None:
        illegal = first_illegal_step(self.strategy, content, self._shown(content, run))
        return illegal and order_fault(self.strategy, illegal)

    def _openings(self, case: StrategyCase, run: StrategyRun) -> list[Opening]:
        if run.stop or not (self.is_random and shows_chance(case)):
            return []
        return openings(case, [(each.trace, each.count) for each in run.tries])

    def _chance_faults(self, case: StrategyCase, run: StrategyRun) -> Iterator[Fault]:
        found = self._openings(case, run)
        if found and not run.drew:
            fact = f"In {case.runs} runs, your code never drew a number from `rng`."
            yield Fault("random", "rng-unused", fact, CHANCE_RULE, "What picks your next state?")
        elif rare := next((each for each in found if each.is_too_rare), None):
            states = " and then ".join(map(case.problem.name, rare.states))
            fact = (
                f"In {rare.seen} of {case.runs} runs you went from the start to {states}. "
                f"A fair choice does so at least {rare.least} times."
                if rare.least > 1
                else f"In none of {case.runs} runs did you go from the start to {states}."
            )
            code = "unfair-first-choice" if len(rare.states) == 1 else "unfair-second-choice"
            yield Fault("random", code, fact, CHANCE_RULE, "Which of the waiting states can your code pick?")

    def _shown(self, case: StrategyCase, run: StrategyRun) -> Try:
        """The run that was cut short, or else the first that is wrong."""
        tries = _checked(case, run) or [Try()]
        if run.stop:
            return tries[-1].model_copy(update={"stop": run.stop})
        return next((each for each in tries if any(faults_of(self.strategy, case, each))), tries[0])

    def size(self, content: StrategyCase) -> int:
        return len(content.problem.states)

    def examples(self) -> Sequence[Example]:
        ordinary = [*examples.ORDINARY, *examples.OTHER_STATES, *[examples.CHANCE] * self.is_random]
        groups = ((ordinary, ""), (examples.EDGE_CASES, "edge-cases"))
        return [Example(StrategyCase.of(source), check) for sources, check in groups for source in sources]

    def simpler(self, content: StrategyCase) -> Iterable[StrategyCase]:
        return () if self._runs(content) > FEW_RUNS else content.simpler("limit" in self.strategy.parameters)

    def probes(self) -> Sequence[StrategyCase]:
        return [content for content, _ in self.examples()]

    def behaviour(self, trial: StrategyTrial) -> object:
        """Where h decides every step, the first wrong one is the same however the code is written."""
        codes = [fault.code for fault in trial.verdict.faults]
        if self.strategy.work or self.is_random:
            return codes
        trace = tidied(trial.content.problem, trial.run.tries[0].trace)
        return codes, [trace[fault.step :][:1] for fault in trial.verdict.faults if fault.step is not None]

    def text(self, trial: StrategyTrial) -> str:
        case, problem = trial.content, trial.content.problem
        parts = [case_text(problem, "heuristic" in self.strategy.parameters)]
        parts += [f"{name} = {getattr(case, name)}" for name in self.strategy.parameters if name in SETTINGS]
        if trace := self._shown(case, trial.run).trace:
            parts.append(
                f"You expanded: {', '.join(map(problem.name, trace[:30]))}{', ...' * (len(trace) > 30)}"
            )
        return "\n\n".join(parts)

    def scenes(self, trial: StrategyTrial) -> list[Scene]:
        case, faults = trial.content, trial.verdict.faults
        if faults and faults[0].check == "random":
            return [picture(case.problem, informed=False), self._tally(case, trial.run)]
        model = self._shown(case, trial.model) if trial.model and not self.is_random else None
        return scenes_of(self.strategy, case, self._shown(case, trial.run), model)

    def _tally(self, case: StrategyCase, run: StrategyRun) -> Table:
        found = [each for each in self._openings(case, run) if each.least]
        return Table(
            caption=f"How your {case.runs} runs began.",
            header=["Expanded after the start", "Your runs", "Fewest accepted"],
            rows=[
                [", ".join(map(case.problem.name, each.states)), str(each.seen), str(each.least)]
                for each in found
            ],
            marked_rows=[place for place, each in enumerate(found) if each.is_too_rare],
        )

    def reproduction(self, content: StrategyCase) -> list[str]:
        written = {
            "heuristic": "problem.estimate",
            "rng": "Random(seed)",
            "width": content.width,
            "limit": content.limit,
        }
        arguments = ", ".join(str(written[name]) for name in self.strategy.parameters)
        call = f"{self.task.function}(problem, {arguments})"
        source = problem_source(content.problem, "heuristic" in self.strategy.parameters)
        if not self.is_random:
            return [self.import_line, *source, f"print({call})"]
        imports = ["from collections import Counter", "from random import Random", self.import_line]
        return [*imports, *source, f"print(Counter(str({call}) for seed in range({content.runs})))"]

    def rules(self) -> list[str]:
        ties = [] if self.is_random else ["Ties may be broken in any way."]
        return [*ties, *self.strategy.conventions]


def _checked(case: StrategyCase, run: StrategyRun) -> list[Try]:
    for each in run.tries:
        states = [*each.trace, *(each.path or [])]
        if each.stop or (states and not 0 <= min(states) <= max(states) < len(case.problem.states)):
            raise Garbled
    return run.tries
