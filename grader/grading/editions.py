"""What the student and the instructor are told about the edition of CS188 that a submission is in."""

import re
from collections.abc import Mapping
from dataclasses import replace

from grader.assignment.settings import Assignment, Task
from grader.record import Record
from grader.results import Failure, Marking, TaskResult
from grader.sandbox.inside.interfaces.editions import CLASSIC, Edition, edition_of

OUR_WORDS = re.compile(
    r"\b(getStartState|isGoalState|getSuccessors|getCostOfActions|getAction|getLegalActions|generateSuccessor"
    r"|getNumAgents|isWin|isLose|getScore|evaluationFunction|betterEvaluationFunction|agentIndex"
    r"|(depthFirst|breadthFirst|uniformCost|aStar)Search|(corners|food)Heuristic|findPathToClosestDot"
    r"|heuristicInfo|mazeDistance|raiseNotDefined)\b|(?<=^from )(multi|search)Agents\b",
    re.MULTILINE,
)
"""The classic names that our messages and reproductions use."""
QUOTING = ("exception", "syntax", "needs-problem", "too-low")
"""The failures whose fact may quote an error of the student's, which must stay as it is."""


def speaks_cs188(task: Task) -> bool:
    """A task with `interface = "cs188"` is given one of these kinds as it is loaded."""
    return task.kind.startswith("cs188")


def in_own_edition(marking: Marking, assignment: Assignment, files: Mapping[str, bytes]) -> Marking:
    """The marking in the words of the submission's edition, with what there is to say about that."""
    tasks = {task.id: task for task in assignment.code_tasks if speaks_cs188(task) and task.file in files}
    notes, flags, results = list(marking.notes), list(marking.flags), []
    for result in marking.tasks:
        task = tasks.get(result.id)
        edition = edition_of(files[task.file]) if task else CLASSIC
        if task is None or edition is CLASSIC or result.status == "error":
            results.append(result)
        elif result.status != "passed" and (excuse := _excuse(edition, task, result)):
            flags.append(excuse)
            failure = Failure(code="edition", fact=excuse, hint="Ask your instructor.", file=task.file)
            checks = [each.model_copy(update=_unjudged(each.passed, excuse)) for each in result.checks]
            cleared: dict[str, object] = {
                "mistakes": [],
                "advice": [],
                "counterexample": None,
                "scenes": [],
                "signature": "",
            }
            results.append(result.model_copy(update={**cleared, "failure": failure, "checks": checks}))
        else:
            if edition.is_known:
                notes.append(f"`{task.file}` was graded in the edition of the project with {edition.title}.")
            results.append(_respelt(result, edition))
    return replace(marking, tasks=results, notes=[*dict.fromkeys(notes)], flags=[*dict.fromkeys(flags)])


def _excuse(edition: Edition, task: Task, result: TaskResult) -> str:
    """Why the task's failure is not the student's bug, if it is not."""
    if not edition.is_known:
        return (
            f"`{task.file}` is written for an edition of the project with {edition.title}, which Tracemark "
            "does not know. Its mark says nothing about the work."
        )
    if task.function in edition.lacks and result.status == "missing":
        return f"The edition of the project with {edition.title} has no `{task.function}`, so it has no mark."
    return ""


def _unjudged(passed: bool, excuse: str) -> dict[str, object]:
    return {} if passed else {"blocked_by": "edition", "message": excuse, "failed_cases": 0}


def _respelt(result: TaskResult, edition: Edition) -> TaskResult:
    """Judges are shared by a whole class, so they write the classic names."""

    def fields(record: Record, *names: str) -> dict[str, str]:
        return {
            name: OUR_WORDS.sub(lambda word: edition.spelt(word[0]), getattr(record, name)) for name in names
        }

    update: dict[str, object] = {
        "advice": [each.model_copy(update=fields(each, "explanation", "hint")) for each in result.advice]
    }
    if failure := result.failure:
        quotes_student = failure.code.startswith(QUOTING)
        names = ("rule", "hint") if quotes_student else ("fact", "rule", "hint")
        update["failure"] = failure.model_copy(update=fields(failure, *names))
    if example := result.counterexample:
        update["counterexample"] = example.model_copy(update=fields(example, "code"))
    return result.model_copy(update=update)
