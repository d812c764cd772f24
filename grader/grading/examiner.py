"""Marks a submission of code: run, judge, explain."""

from collections.abc import Container, Iterable

from grader.assignment.key import Case, Key
from grader.assignment.settings import Assignment
from grader.grading import feedback
from grader.grading.attempts import Attempt, attempt_all
from grader.grading.investigation import Findings, investigate
from grader.grading.loading import laid_out, loading_flags, loading_notes, stand_in_notes
from grader.grading.marker import GRADER_FAULT, Marking, describe_fault
from grader.grading.marks import check_results, score_of
from grader.grading.trials import Judge, Subject
from grader.kinds.registry import kind_of
from grader.results import Status, TaskResult, status_of
from grader.running.jobs import Environment
from grader.running.runner import Runner
from grader.scenes import Comparison
from grader.submission import Submission

NOT_ATTEMPTED = ("no-file", "no-function", "not-implemented")
PUBLIC_ONLY = "Only the public cases were run. The real mark also depends on hidden ones."


def runner_for(assignment: Assignment) -> Runner:
    needed = [package for task in assignment.tasks for package in kind_of(task, assignment).packages]
    packages = tuple(dict.fromkeys([*assignment.packages, *needed]))
    return Runner(Environment(packages, assignment.limits.memory_mb, assignment.limits.import_seconds))


class CodeExaminer:
    def __init__(self, assignment: Assignment, key: Key, explains: bool = True) -> None:
        self.assignment, self.key, self.explains = assignment, key, explains
        self.judges = [Judge(kind_of(task, assignment), key.tasks[task.id]) for task in assignment.tasks]
        self.runner = runner_for(assignment)
        self._compared: dict[tuple[Case, bytes | None], Comparison | None] = {}

    def close(self) -> None:
        self.runner.close()

    def examine(self, submission: Submission, only: Container[str] = ()) -> Marking:
        """`only` names the tasks to mark, if not all."""
        subject = Subject(self.runner, laid_out(self.key, submission.files))
        attempts = attempt_all(
            subject, [each for each in self.judges if not only or each.kind.task.id in only]
        )
        flags = [flag for attempt in attempts for ran in attempt.runs for flag in ran.flags]
        tasks = [self._guarded(subject, attempt, flags) for attempt in attempts]
        notes = [note for attempt in attempts for note in (*attempt.runs[0].notes, *loading_notes(attempt))]
        notes += stand_in_notes(self.key, submission.files)
        return Marking(
            tasks,
            notes=_distinct([*notes, *[PUBLIC_ONLY] * self.key.public_only]),
            flags=_distinct(flags),
            comparisons=self._comparisons(attempts) if self.explains else [],
            confinement=list(self.runner.layers),
        )

    def _guarded(self, subject: Subject, attempt: Attempt, flags: list[str]) -> TaskResult:
        task = attempt.judge.kind.task
        if any(each.stop and each.stop.reason == "garbled" for each in attempt.failures):
            flags.append(f"`{task.id}` returned a record that the grader's own code cannot have written.")
        flags += loading_flags(attempt)
        try:
            return self._task_result(subject, attempt)
        except Exception as error:
            flags.append(f"Grader fault in `{task.id}`: {describe_fault(error)}")
            return TaskResult(
                id=task.id,
                title=task.title,
                score=None,
                max_score=task.points,
                status="error",
                failure=GRADER_FAULT,
            )

    def _task_result(self, subject: Subject, attempt: Attempt) -> TaskResult:
        judge, public = attempt.judge, attempt.runs[0]
        kind, task = judge.kind, judge.kind.task
        checks = check_results(attempt, self.assignment.check_titles)
        score = score_of(checks, task.points)
        status = _status(attempt, score)
        findings, failure = Findings(), None
        if public.load_stop:
            failure = feedback.load_failure(public.load_stop, task)
            findings = Findings(signature=public.load_stop.message[:60])
        elif status == "missing" and (stop := attempt.failures[0].stop):
            failure = feedback.unwritten(stop, task)
        elif attempt.failures and self.explains:
            findings = self._investigated(subject, attempt)
            failure = feedback.failure_of(attempt, findings)
        # Beside a failure, a remark that something costs nothing would seem to be about that failure.
        remarked = attempt.outcomes if status == "passed" else []
        notes = _distinct(note for outcome in remarked for note in outcome.trial.verdict.notes)
        mistakes, counterexample = findings.mistakes, feedback.counterexample_of(judge, findings)
        if status == "passed" and failure:  # only checks that carry no marks have failed
            title = next((f" ({check.title})" for check in checks if check.id == failure.check), "")
            notes.append(f"This costs no marks{title}. {failure.fact} {failure.rule}".strip())
            failure, mistakes, counterexample = None, [], None
        shown = [outcome.trial for outcome in attempt.outcomes[: len(judge.key.public)]]
        return TaskResult(
            id=task.id,
            title=task.title,
            score=score,
            max_score=task.points,
            status=status,
            mistakes=mistakes,
            counterexample=counterexample,
            checks=checks,
            advice=[self.key.advice[mistake] for mistake in mistakes],
            failure=failure,
            notes=notes,
            scenes=kind.showcase(shown)
            if self.explains and status != "missing" and not public.load_stop
            else [],
            signature=f"{failure.code} {findings.signature}".strip()
            if failure and status != "missing"
            else "",
            file=task.file,
            line=public.defined_at,
        )

    def _investigated(self, subject: Subject, attempt: Attempt) -> Findings:
        """A student's pytest overrides this, to keep the findings."""
        return investigate(subject, attempt)

    def _comparisons(self, attempts: list[Attempt]) -> list[Comparison]:
        parts: dict[int, list[Comparison]] = {}
        if len(self._compared) > 500:
            self._compared.clear()
        for attempt in attempts:
            for outcome in attempt.outcomes[: len(attempt.judge.key.public)]:
                if outcome.case.compare:
                    if (run := (outcome.case, outcome.record)) not in self._compared:
                        self._compared[run] = attempt.judge.kind.comparison(outcome.trial)
                    if part := self._compared[run]:
                        parts.setdefault(id(outcome.case.content), []).append(_captioned(part, outcome.case))
        return [
            Comparison(
                picture=found[0].picture, explorations=[e for part in found for e in part.explorations]
            )
            for found in parts.values()
        ]


def _captioned(part: Comparison, case: Case) -> Comparison:
    return part.model_copy(update={"picture": part.picture.model_copy(update={"caption": case.family})})


def _status(attempt: Attempt, score: float) -> Status:
    load_stop, outcomes = attempt.runs[0].load_stop, attempt.outcomes
    if load_stop:
        return "missing" if load_stop.reason in NOT_ATTEMPTED[:2] else "failed"
    if not score and all(each.stop and each.stop.reason in NOT_ATTEMPTED for each in outcomes):
        return "missing"
    return status_of(score, attempt.judge.kind.task.points)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
