"""Makes the answer key, by running the reference and the planted mistakes as submissions."""

from dataclasses import replace

from grader.assignment import solutions
from grader.assignment.settings import Assignment
from grader.errors import AssignmentError
from grader.grading.advice import advice_for
from grader.grading.affected_tasks import affected_tasks
from grader.grading.answer_key import Case, Key, TaskKey
from grader.grading.case_sources import Sources, recorded_in
from grader.grading.cases import task_keys
from grader.grading.code_marker import runner_for
from grader.grading.explanation import STATE_KEPT, behaviour_of, probing_cases
from grader.grading.feedback import load_failure
from grader.grading.judge import Judge, Outcome, Program, Series
from grader.grading.loading import laid_out
from grader.grading.stops import stop_fact
from grader.kinds.base import Verdict
from grader.kinds.registry import kind_of
from grader.sandbox.jobs import Job, Stop
from grader.sandbox.runner import Runner

GROUPS = ("public", "hidden", "examples", "spares", "probes")


def build_key(
    assignment: Assignment, secret: str | None, explains: bool = True, sources: Sources | None = None
) -> Key:
    """Makes the answer key.

    Without `explains`, the key is good for marks alone. `sources` gets what the cases came from.
    """
    assignment = assignment.only(assignment.code_tasks)
    kinds = {task.id: kind_of(task, assignment) for task in assignment.tasks}
    with recorded_in(sources):
        tasks = task_keys(assignment, kinds, secret)
    if not explains:
        tasks = {task: replace(each, examples=(), spares=(), probes=()) for task, each in tasks.items()}
    planted = solutions.planted_mistakes(assignment)
    key = Key(
        tasks,
        support=solutions.laid_beside(assignment, "support", assignment.support),
        fallback=solutions.laid_beside(assignment, "fallback", assignment.fallback),
        advice=advice_for(planted),
        public_only=secret is None,
    )
    with runner_for(assignment) as runner:
        key = _with_reference(assignment, key, [Judge(kinds[task], tasks[task]) for task in tasks], runner)
        judges = [Judge(kinds[task], key.tasks[task]) for task in tasks]
        signatures = _signatures(assignment, key, judges, planted if explains else [], runner)
    return replace(key, tasks={task: replace(key.tasks[task], signatures=signatures[task]) for task in tasks})


def _with_reference(assignment: Assignment, key: Key, judges: list[Judge], runner: Runner) -> Key:
    complaints = []
    for name in solutions.references(assignment):
        program = Program(runner, laid_out(key, solutions.reference_files(assignment, name)))
        try:
            tasks = {judge.kind.task.id: _answered(program, judge) for judge in judges}
        except AssignmentError as error:
            complaints.append(
                f"{assignment.source}: the assignment is at fault: its reference ({name}) {error}"
            )
        else:
            return replace(key, tasks=tasks, reference=name)
    raise AssignmentError(complaints[0] if complaints else f"{assignment.source}: name a `reference`.")


def _answered(program: Program, judge: Judge) -> TaskKey:
    groups: dict[str, tuple[Case, ...]] = {name: getattr(judge.key, name) for name in GROUPS}
    runs = program.run(Job(tuple(judge.batch(cases) for cases in groups.values())))
    task = judge.kind.task
    for (name, cases), ran in zip(list(groups.items()), runs, strict=True):
        if ran.load_stop:
            raise AssignmentError(f"cannot be run. {load_failure(ran.load_stop, task).fact}")
        if passed := next((each for each in ran.passed_over if each.kind != "import"), None):
            raise AssignmentError(f"cannot be run. {stop_fact(passed.stop)}")
        answered = [replace(case, reference=line) for case, line in zip(cases, ran.lines, strict=False)]
        outcomes = [judge.judged(case, case.reference or b"") for case in answered]
        stop = ran.fatal_stop or Stop(reason="garbled")
        outcomes += [judge.stopped(case, stop) for case in cases[len(answered) :]]
        for outcome in outcomes if name in ("public", "hidden") else ():
            if any(map(judge.key.weights.get, outcome.failed)):
                case = f"a {name} case of `{task.id}` ({outcome.case.family})"
                raise AssignmentError(
                    f"fails {case}. {outcome.faults[0].fact} {outcome.faults[0].rule}".strip()
                )
        # An unmarked case that the reference fails is outside what the assignment asks for.
        kept = [each for each in outcomes if name in ("public", "hidden") or not each.failed]
        groups[name] = tuple(_keyed(judge, each) for each in kept)
    return replace(judge.key, **groups)  # type: ignore[arg-type]


def _keyed(judge: Judge, reference: Outcome) -> Case:
    content = judge.kind.measured(reference.case.content, reference.trial.run)
    faultless = content is reference.case.content and reference.trial.verdict == Verdict()
    return replace(reference.case, content=content, reference_is_faultless=faultless)


def _signatures(
    assignment: Assignment, key: Key, judges: list[Judge], planted: list[solutions.Planted], runner: Runner
) -> dict[str, dict[str, str]]:
    """Behaviour that two different mistakes share names neither."""
    found: dict[str, dict[str, set[str]]] = {judge.kind.task.id: {} for judge in judges}
    reference = solutions.reference_files(assignment, key.reference)
    by_rule = {STATE_KEPT}.union(*(judge.explainer.recognised for judge in judges))
    for mistake in planted:
        program = Program(runner, laid_out(key, solutions.appended(assignment, reference, mistake.source)))
        affected = affected_tasks(assignment, reference, mistake.source)
        for judge in (each for each in judges if each.kind.task.id in affected):
            if mistake.id not in (by_rule if judge.explainer.recognised else {STATE_KEPT}):
                [probes] = program.tried(judge, Series(probing_cases(judge)))
                if behaviour := behaviour_of(program, judge, probes):
                    found[judge.kind.task.id].setdefault(behaviour, set()).add(mistake.id)
    return {
        task: {behaviour: ids.pop() for behaviour, ids in behaviours.items() if len(ids) == 1}
        for task, behaviours in found.items()
    }
