"""How a local search task is called, judged and shown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from grader.assignment.settings import Assignment, Settings, Task
from grader.assignment.tables import validated
from grader.kinds.base import Example, Fault, Kind, Trial, Verdict
from grader.kinds.local import scenes
from grader.kinds.local.algorithm import EVERY, Algorithm
from grader.kinds.local.annealing import Annealing
from grader.kinds.local.beam import Beam
from grader.kinds.local.case import History, LocalCase, LocalRun, Observed
from grader.kinds.local.climbing import RandomRestarts, SteepestAscent
from grader.kinds.local.examples import EXAMPLES, FREEZING
from grader.scenes import Scene
from searchlab.landscape import Landscape
from searchlab.queens import Queens

LocalTrial = Trial[LocalCase, LocalRun]

ALGORITHMS: dict[str, Algorithm] = {
    "steepest_ascent": SteepestAscent(),
    "random_restarts": RandomRestarts(),
    "simulated_annealing": Annealing(),
    "stochastic_beam": Beam(),
}
ALLOWANCE = 5
RUNAWAY = 4
"""A run is stopped at this many times what the longest right run could be allowed."""
NAMED_FAULTS = ("history-missing-start", "walks-on-plateaus", "goes-on-after-solution", "ignores-rng")
"""Codes that are the id of a mistake."""


class Options(Settings):
    algorithm: str = ""
    """Defaults to the task's id."""


class Written(Settings):
    costs: dict[str, int | float] | None = None
    links: str = ""
    queens: int | None = None
    starts: tuple[str | tuple[int, ...], ...] = ()
    temperatures: tuple[int | float, ...] = ()
    tries: int = 0
    runs: int = 1
    seed: int = 0


class LocalSearchKind(Kind[LocalCase, LocalRun]):
    harness = "local"
    run_type = LocalRun
    options_type = Options
    recognised = frozenset(
        {
            *NAMED_FAULTS,
            *Annealing.wrong_laws,
            *Beam.wrong_laws,
            *("takes-first-better", "same-start-every-climb", "never-takes-worse", "never-cools"),
            *("beam-keeps-the-best", "beam-states-do-not-compete", "beam-draws-without-replacement"),
        }
    )

    def __init__(self, task: Task, assignment: Assignment) -> None:
        super().__init__(task, assignment)
        self.name = self.chosen("algorithm", ALGORITHMS)
        self.algorithm = ALGORITHMS[self.name]
        self.checks = self.algorithm.checks
        self.allowance = ALLOWANCE * self.limits.budget

    @classmethod
    def written(cls, table: dict[str, Any], folder: Path, where: str) -> Any:
        case = validated(Written, table, where)
        if (case.costs is None) == (case.queens is None) or (case.links and case.costs is None):
            raise ValueError("give one of `costs` (with `links`), `queens` and `generator`")
        if not case.starts and not case.tries:
            raise ValueError("give `starts`, or `tries` for random restarts")
        problem = Queens(case.queens or 0) if case.costs is None else Landscape.parse(case.links, case.costs)
        return LocalCase(problem, case.starts, case.temperatures, case.tries, case.runs, case.seed)

    @classmethod
    def content(cls, source: Any) -> LocalCase:
        if not isinstance(source, LocalCase):
            raise ValueError(f"a generator must return a LocalCase, not a {type(source).__name__}")
        return source

    def covers(self, content: LocalCase) -> Sequence[str]:
        if not self.algorithm.suits(content):
            return ()
        return [check for check in self.checks if check != "chances" or content.runs > 1]

    def payload(self, content: LocalCase) -> Any:
        problem, algorithm = content.problem, self.algorithm
        space = problem.size if isinstance(problem, Queens) else (problem.costs, problem.links)
        seed = content.seed if algorithm.is_random else None
        arguments = algorithm.arguments(content)
        return space, arguments, seed, content.runs, algorithm.is_nested, self._most_calls(content)

    def _most_calls(self, case: LocalCase) -> int:
        most_needed = self.algorithm.most_states(case) * (case.extent.most_neighbours + 2)
        return int(RUNAWAY * max(self.allowance, ALLOWANCE) * most_needed) + 100

    def seconds(self, content: LocalCase) -> float:
        return 2 + content.runs * self._most_calls(content) / 100_000

    def judge(self, content: LocalCase, run: LocalRun, model: LocalRun | None) -> Verdict:
        firsts: dict[tuple[str, str], Fault] = {}
        for fault in self._faults(content, run):
            checks = self.checks if fault.check == EVERY else [fault.check]
            if fault.check == EVERY:
                is_about_stopping = fault.code == "stopped-early" and "stop" in self.checks
                fault = replace(fault, check="stop" if is_about_stopping else "steps")
            for check in checks:
                firsts.setdefault((check, fault.code), fault.blocking(check))
        return Verdict(tuple(firsts.values()))

    def _faults(self, case: LocalCase, run: LocalRun) -> Iterator[Fault]:
        algorithm = self.algorithm
        if run.odd:
            hint = "Print what you return. Is it the whole history?"
            yield Fault(EVERY, "not-a-history", f"You returned {run.odd[:250]}.", algorithm.returns, hint)
            return
        observed = self._observed(case, run)
        faults = list(algorithm.faults(case, observed))
        if faults and (mended := self._with_starts(case, observed)):
            fact = "Your history leaves out where the search began."
            hint = "What is in your history before the first step?"
            yield Fault("steps", "history-missing-start", fact, algorithm.returns, hint)
            observed, faults = mended, list(algorithm.faults(case, mended))
        yield from faults
        needed = sum(times * algorithm.needed(case, history) for history, times in observed.histories)
        if run.evaluations > (allowed := int(self.allowance * needed)):
            fact = f"You called `cost` {run.evaluations:,} times, where {allowed:,} are allowed."
            yield Fault(
                "budget", "over-budget", fact, self.rules()[0], "Which costs does one step really need?"
            )
        if not algorithm.is_repeatable(run):
            fact = "Called twice with the same seed, your code made different random choices."
            rule = "Draw every random number from `rng`, and keep nothing from one call to the next."
            yield Fault("seeded", "ignores-rng", fact, rule, "Do you call the `random` module anywhere?")

    def _observed(self, case: LocalCase, run: LocalRun) -> Observed:
        return Observed.of(case, run, self.algorithm.is_nested)

    def _with_starts(self, case: LocalCase, observed: Observed) -> Observed | None:
        """If some history begins wrongly, and every step would be legal with the start put in front."""
        algorithm = self.algorithm
        histories = [(algorithm.with_start(case, history), times) for history, times in observed.histories]
        mended = replace(observed, histories=histories)
        if any(fault.code != "wrong-chances" for fault in algorithm.faults(case, mended)):
            return None
        codes = (fault.code for alone in observed.one_by_one() for fault in algorithm.faults(case, alone))
        return mended if "wrong-start" in codes else None

    def judge_stopped(self, content: LocalCase, run: LocalRun) -> Fault | None:
        if run.stop is None or run.stop.reason != "budget":
            return None
        fact = f"Your code was stopped after {self._most_calls(content):,} calls on the problem in one run."
        hint = "Could it go round in a circle, or wait for something that never happens?"
        return Fault("steps", "endless", fact, "A local search must end even if it finds no solution.", hint)

    def size(self, content: LocalCase) -> int:
        problem = content.problem
        return problem.size**problem.size if isinstance(problem, Queens) else len(problem.costs)

    def examples(self) -> Sequence[Example]:
        freezing = [Example(case, "edge-cases") for case in FREEZING if isinstance(self.algorithm, Annealing)]
        return [*map(Example, EXAMPLES[self.name]), *freezing]

    def probes(self) -> Sequence[LocalCase]:
        return EXAMPLES[self.name]

    def recognise(self, probes: Sequence[LocalTrial]) -> list[str]:
        codes = {fault.code for trial in probes for fault in trial.verdict.faults}
        named = [code for code in NAMED_FAULTS if code in codes]
        answered = [trial for trial in probes if not trial.run.stop and not trial.run.odd]
        if len(answered) == len(probes) and codes - {*named, "over-budget"}:
            named += self.algorithm.mistakes(
                [(t.content, self._observed(t.content, t.run)) for t in answered]
            )
        return named

    def text(self, trial: LocalTrial) -> str:
        return scenes.landscape_text(trial.content)

    def scenes(self, trial: LocalTrial) -> list[Scene]:
        return list(filter(None, self._scenes(trial.content, trial.run)))

    def _scenes(self, case: LocalCase, run: LocalRun) -> Iterable[Scene | None]:
        algorithm = self.algorithm
        observed = None if run.stop or run.odd else self._observed(case, run)
        chances = algorithm.table(case, observed) if observed else None
        history = self._first_wrong(case, observed) if observed and not chances else []
        if scenes.is_drawn(case):
            yield scenes.landscape_picture(case, [] if isinstance(algorithm, Beam) else history)
        elif history and history[-1]:
            yield scenes.board_picture(
                case, min(history[-1][::-1], key=case.cost), "The best of your last states"
            )
        yield scenes.history_table(case, history, algorithm.is_nested) if any(history) else chances

    def _first_wrong(self, case: LocalCase, observed: Observed) -> History:
        wrong = (alone for alone in observed.one_by_one() if any(self.algorithm.faults(case, alone)))
        return next(wrong, observed).histories[0][0]

    def showcase(self, public: Sequence[LocalTrial]) -> list[Scene]:
        """Where the search ended on each puzzle, and its chances on the first case that measures them."""
        if any(trial.verdict.faults for trial in public):
            return []  # they would be taken for part of the counterexample
        right = [(trial.content, self._observed(trial.content, trial.run)) for trial in public]
        tables = filter(None, (self.algorithm.table(*each) for each in right))
        found: list[Scene] = [*islice(tables, 1)]
        for case, observed in right:
            if not scenes.is_drawn(case):
                last = observed.histories[0][0][-1]
                state = min(last, key=case.cost) if isinstance(self.algorithm, Beam) else last[-1]
                found.append(scenes.board_picture(case, state, "Where your search ended"))
        return found

    def reproduction(self, content: LocalCase) -> list[str]:
        arguments = ["problem", *map(_source, self.algorithm.arguments(content))]
        lines = [self.import_line, *scenes.problem_source(content)]
        if not self.algorithm.is_random:
            return [*lines, f"print({self.task.function}({', '.join(arguments)}))"]
        call = f"{self.task.function}({', '.join(arguments)}, rng)"
        lines = ["from random import Random", *lines, f"rng = Random({content.seed})"]
        if content.runs == 1:
            return [*lines, f"print({call})"]
        counted = f"Counter(str({call}) for _ in range({content.runs}))"
        return ["from collections import Counter", *lines, f"print({counted})"]

    def rules(self) -> list[str]:
        return [
            f"`{self.task.function}` may call `cost` {self.allowance:g} times as often as code that "
            f"evaluates {self.algorithm.needs}."
        ]


def _source(argument: Any) -> str:
    is_long_and_constant = isinstance(argument, list) and len(argument) > 4 and len(set(argument)) == 1
    return f"{argument[:1]} * {len(argument)}" if is_long_and_constant else repr(argument)
