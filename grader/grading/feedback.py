"""What a student is told about a failing task. Nothing here may come from a hidden case."""

from collections import Counter

from grader.assignment.settings import Task
from grader.grading.explanation import Explanation
from grader.grading.judge import Judge
from grader.grading.loading import GUARD
from grader.grading.stops import WORDS, discreet_fact, stop_fact
from grader.grading.task_runs import TaskRun
from grader.results import Counterexample, Failure
from grader.sandbox.jobs import Stop
from grader.text import listing, plural


def load_failure(stop: Stop, task: Task) -> Failure:
    if stop.reason == "no-file":
        fact = f"There is no file called `{task.file}`."
    elif stop.reason == "no-function":
        near = f" It defines `{stop.message[:80]}`: is that misspelt?" if stop.message else ""
        fact = f"`{task.file}` does not define `{task.function}`.{near}"
    elif stop.reason == "syntax":
        fact = stop_fact(stop)
    elif stop.undefined:
        fact = f"`{task.function}` is not defined, since a statement was passed over. {stop_fact(stop)}"
    else:
        fact = f"`{task.file}` could not be imported. {stop_fact(stop)}"
    runs_at_import = stop.reason not in ("no-file", "no-function", "syntax", "exception")
    hint = GUARD if runs_at_import else ""
    hint = hint or ("Run the file yourself." if stop.reason == "exception" else WORDS[stop.reason][1])
    return Failure(code=stop.reason, fact=fact, hint=hint, file=stop.file or task.file, line=stop.line)


def failure_of(task_run: TaskRun, explanation: Explanation) -> Failure:
    if (shown := explanation.counterexample) is None:
        return _hidden_failure(task_run)
    fault, stop = shown.faults[0], shown.stop
    again = "The first call on this case went better than the second. " if explanation.second_call else ""
    return Failure(
        code=fault.code,
        check=shown.case.only or fault.check,
        fact=again + fault.fact,
        rule=fault.rule,
        hint=fault.hint,
        file=stop.file if stop and stop.line else task_run.judge.kind.task.file,
        line=stop.line if stop and stop.line else task_run.runs[0].defined_at,
    )


def _hidden_failure(task_run: TaskRun) -> Failure:
    costly = task_run.costly_failures()
    failures = [outcome for outcome in costly if not outcome.skipped] or costly
    first, fault = failures[0], failures[0].faults[0]
    families = listing(family for family, _ in Counter(each.case.family for each in failures).most_common(3))
    fact = f"Your code fails on {plural(len(failures), 'case')} that cannot be shown ({families})."
    if first.stop and fault.code.startswith(first.stop.reason):
        fact += f" {discreet_fact(first.stop)}"
    return Failure(
        code=fault.code,
        check=first.case.only or fault.check,
        fact=fact,
        rule=fault.rule,
        hint="Write a case of that sort yourself, and try your code on it.",
        file=task_run.judge.kind.task.file,
        line=task_run.runs[0].defined_at,
    )


def counterexample_of(judge: Judge, explanation: Explanation) -> Counterexample | None:
    if (shown := explanation.counterexample) is None:
        return None
    kind = judge.kind
    lines = judge.explainer.reproduction(shown.case.content)
    return Counterexample(
        size=kind.size(shown.case.content),
        text=judge.explainer.text(shown.trial),
        code="\n".join(lines + (lines[-1:] if explanation.second_call else [])),
        output=shown.output,
        scenes=judge.explainer.scenes(shown.trial),
    )


def unwritten(stop: Stop, task: Task) -> Failure:
    fact = f"`{task.function}` is not written yet."
    return Failure(code=stop.reason, fact=fact, hint=WORDS["not-implemented"][1], file=task.file)
