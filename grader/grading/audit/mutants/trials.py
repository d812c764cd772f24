"""Grades edits, and finds a case to add for each that is wrong and gets full marks."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from grader.assignment.settings import CaseSet
from grader.assignment.solutions import Files, reference_files
from grader.grading.answer_key import Case
from grader.grading.audit.mutants.edits import Edit
from grader.grading.audit.mutants.further_cases import FurtherCases, toml_of, written_table
from grader.grading.audit.mutants.stages import (
    MOST_FURTHER_SECONDS,
    Function,
    Stages,
    answered,
    costs_marks,
    measures,
    stages_of,
)
from grader.grading.code_marker import runner_for
from grader.grading.counterexamples import CounterexampleSearch
from grader.grading.judge import Judge, LoadedSubmission, Outcome, Series
from grader.grading.loading import laid_out
from grader.grading.marker import Plan
from grader.grading.task_runs import run_tasks
from grader.kinds.registry import kind_of
from grader.sandbox.jobs import BatchRun, Job

LEAST_SECONDS, SLOWDOWN = 0.03, 4
"""An edit may take so long on a case, plus so many times as long as the solution that it was made from."""

Fate = Literal["caught", "stopped", "noted", "gap", "unrefuted"]


@dataclass(frozen=True)
class Mutant:
    solution: str
    edit: Edit
    fate: Fate
    """`stopped` is caught by the short time limit, and `noted` by a check of no weight.

    `unrefuted` gets full marks and fails no further case.
    """
    table: str = ""
    """For a gap, the `[[cases]]` table that closes it."""
    fact: str = ""
    """What a student would be told of that table's case."""


class Baseline(NamedTuple):
    """How a right solution does in one task."""

    functions: frozenset[Function]
    """Those that it runs."""
    seconds: list[list[float]]
    """For each case of each stage, the further one last."""
    failed_tables: frozenset[str]


class Step(NamedTuple):
    judge: Judge
    cases: Sequence[Case]
    job: Job


class Trials:
    """Make one per worker and keep it: it is warm."""

    def __init__(self, plan: Plan, stages: Mapping[str, Stages]) -> None:
        assignment = plan.assignment
        self._key, self._stages = plan.key, stages
        self._runner = runner_for(assignment)
        self._reference = self._program(reference_files(assignment, plan.key.reference))
        self._maker = FurtherCases(assignment)
        self._judges = {}
        for task in assignment.code_tasks:
            key = plan.key.tasks[task.id]
            if task.id in stages:  # a judge remembers its verdicts on the cases of its key
                marked = tuple(case for stage in stages[task.id].marked for case in stage)
                key = replace(key, probes=marked + stages[task.id].further)
            self._judges[task.id] = Judge(kind_of(task, assignment), key)

    def close(self) -> None:
        self._runner.close()

    def _program(self, files: Files) -> LoadedSubmission:
        return LoadedSubmission(self._runner, laid_out(self._key, files))

    def stages(self, task: str) -> Stages:
        return stages_of(self._reference, self._judges[task], self._maker)

    def baseline(self, files: Files, task: str) -> Baseline | None:
        """None if the solution loses marks as it stands, which the plain audit reports."""
        program, judge, stages = self._program(files), self._judges[task], self._stages[task]
        marked = [list(measures(program, judge, stage)) for stage in stages.marked]
        if any(costs_marks(judge, each.outcome) for stage in marked for each in stage):
            return None
        further = list(measures(program, judge, stages.further, MOST_FURTHER_SECONDS))
        return Baseline(
            frozenset(
                function for stage in (*marked, further) for each in stage for function in each.functions
            ),
            [[each.seconds for each in stage] for stage in (*marked, further)],
            frozenset(each.outcome.case.family for each in further if costs_marks(judge, each.outcome)),
        )

    def mutants(
        self, solution: str, files: Files, edits: Sequence[Edit], baselines: Mapping[str, Baseline]
    ) -> list[Mutant]:
        """`baselines` has the tasks that these edits can touch."""
        steps = [list(self._steps(task, baseline)) for task, baseline in baselines.items()]
        longest = max(map(len, steps))
        marked = [each[place] for place in range(longest) for each in steps if place < len(each) - 1]
        further = [each[-1] for each in steps]
        right, found = self._program(files), []
        for edit in edits:
            edited = self._program(files | {edit.file: edit.applied(files[edit.file])})
            found.append(Mutant(solution, edit, *self._fate(right, edited, marked, further)))
        return found

    def _steps(self, task: str, baseline: Baseline) -> Iterator[Step]:
        judge, stages = self._judges[task], self._stages[task]
        for stage, seconds in zip((*stages.marked, stages.further), baseline.seconds, strict=True):
            timed = {
                case: each
                for case, each in zip(stage, seconds, strict=True)
                if case.family not in baseline.failed_tables
            }
            batch = judge.batch(timed)
            calls = tuple(
                call._replace(seconds=min(call.seconds, LEAST_SECONDS + SLOWDOWN * each))
                for call, each in zip(batch.calls, timed.values(), strict=True)
            )
            yield Step(judge, list(timed), Job((batch._replace(calls=calls),)))

    def _fate(
        self, right: LoadedSubmission, edited: LoadedSubmission, marked: list[Step], further: list[Step]
    ) -> tuple[Fate, str, str]:
        for step in marked:
            if failure := _first_failure(edited, step):
                return "stopped" if failure.stop and failure.stop.reason == "timeout" else "caught", "", ""
        for step in further:
            failure = _first_failure(edited, step)
            if failure and (closing := self._closing_table(right, edited, step.judge, failure)):
                # Real marking has checks of no weight too, and an order that code with state can tell.
                judges = [each.judge for each in further]
                lost = _lost_checks(edited, judges) - _lost_checks(right, judges)
                if any(judge.key.weights.get(check) for judge, check in lost):
                    return "caught", "", ""
                return ("noted", "", "") if lost else ("gap", *closing)
        return "unrefuted", "", ""

    def _closing_table(
        self, right: LoadedSubmission, edited: LoadedSubmission, judge: Judge, failure: Outcome
    ) -> tuple[str, str] | None:
        """The simplest table that, read as if it had been pasted, passes the solution and fails its edit.

        It comes with a sentence on how the edit fails.
        """
        cases = [failure.case]
        if judge.explainer.to_toml(failure.case.content):
            shrunk = CounterexampleSearch(edited, judge, [failure]).shrunk(failure)
            cases = [(shrunk or failure).case, *cases]
        tables = [table for case in cases if (table := written_table(judge, case))]
        whole = CaseSet(**tomllib.loads(failure.case.family)["cases"][0])
        for table in [*tables, whole.model_copy(update={"tasks": [judge.kind.task.id]}), whole]:
            made = self._maker.cases(judge, table)
            cases = [each.outcome.case for each in answered(self._reference, judge, made)]
            if cases and not _failures(right, judge, cases) and (failures := _failures(edited, judge, cases)):
                return toml_of(table), failures[0].faults[0].fact
        return None


def _first_failure(program: LoadedSubmission, step: Step) -> Outcome | None:
    """The records after it are not judged."""
    if not step.cases:
        return None
    [ran] = program.run(step.job)
    for place, case in enumerate(step.cases):
        alone = BatchRun(ran.lines[place : place + 1], ran.load_stop, ran.fatal_stop)
        [outcome] = step.judge.outcomes([case], alone)
        if outcome.failed and costs_marks(step.judge, outcome):
            return outcome
    return None


def _failures(program: LoadedSubmission, judge: Judge, cases: Sequence[Case]) -> list[Outcome]:
    """Those that cost marks, given the full time."""
    [outcomes] = program.tried(judge, Series(cases))
    return [outcome for outcome in outcomes if costs_marks(judge, outcome)]


def _lost_checks(program: LoadedSubmission, judges: Sequence[Judge]) -> set[tuple[Judge, str]]:
    """The checks that it fails when it is marked as a student's work is."""
    return {
        (run.judge, check)
        for run in run_tasks(program, judges)
        for each in run.failures
        for check in each.failed
    }
