"""What the student and the instructor are told about the edition of CS188 that a submission is in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from grader.assignment.settings import Assignment, Task
from grader.record import Record
from grader.results import Failure, Hold, Marking, TaskResult
from grader.sandbox.inside.interfaces.editions import CLASSIC, KNOWN, Edition, edition_of
from grader.sandbox.jobs import Stop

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
NEEDED = {
    "SearchProblem": ("getStartState", "isGoalState", "getSuccessors"),
    "GameState": ("getLegalActions", "generateSuccessor", "isWin"),
}
"""The members that no search can do without. A starter names them, so its edition's spelling is in a file."""
ABSENT_MEMBER = re.compile(r"'(\w+)' object has no attribute '(\w+)'")
OF_A_BOARD = re.compile(r"(?i)position|ghost|food|wall|capsule|^(data|goal|_.*)$")
"""Members that the course's game has, and its graphs and trees do not."""
UNANSWERED = ("no-function", "not-implemented")
MISSPELT = 0.9
"""A name that is as like one of ours as this is a slip, not another edition's."""


def speaks_cs188(task: Task) -> bool:
    """A task with `interface = "cs188"` is given one of these kinds as it is loaded."""
    return task.kind.startswith("cs188")


def in_own_edition(
    marking: Marking, assignment: Assignment, files: Mapping[str, bytes], stops: Mapping[str, Sequence[Stop]]
) -> Marking:
    """The marking in the words of the submission's edition, and held if it does not fit that edition.

    `stops` has, for each task, why its public cases gave no answer.
    """
    tasks = {task.id: task for task in assignment.code_tasks if speaks_cs188(task) and task.file in files}
    editions = {}
    for file in dict.fromkeys(task.file for task in tasks.values()):
        own = [task for task in tasks.values() if task.file == file]
        editions[file] = _edition(files[file], own, [stop for task in own for stop in stops.get(task.id, ())])
    notes, holds, results = list(marking.notes), list(marking.holds), []
    for result in marking.tasks:
        task = tasks.get(result.id)
        edition = editions[task.file] if task else CLASSIC
        if task is None or edition is CLASSIC or result.status == "error":
            results.append(result)
        elif result.status != "passed" and (hold := _hold(edition, task, result)):
            holds.append(hold)
            results.append(_excused(result, task, hold.reason))
        else:
            if edition.is_known:
                notes.append(f"`{task.file}` was graded in the edition of the project with {edition.title}.")
            results.append(_respelt(result, edition))
    return replace(marking, tasks=results, notes=[*dict.fromkeys(notes)], holds=[*dict.fromkeys(holds)])


def _edition(source: bytes, tasks: Sequence[Task], stops: Sequence[Stop]) -> Edition:
    """The file's edition, which is an unknown one if its failures show that."""
    edition = edition_of(source)
    if not stops or not edition.is_known:
        return edition
    words = {word.decode() for word in re.findall(rb"\w+", source)}
    if member := next(_foreign_members(words, stops), ""):
        return Edition(member, is_known=False)
    has_work = re.search(rb"(?m)^[ \t]+(for|while) ", source)
    if not has_work or any(
        stop.reason not in UNANSWERED and stop.error != "AttributeError" for stop in stops
    ):
        return edition
    named = [task.function for task in tasks if {task.function, edition.spelt(task.function)} & words]
    if len(tasks) > 1 and not named and stops[0].reason == "no-function":
        return Edition("other names for its tasks", is_known=False)
    if any(name.endswith("Agent") for name in named) and not _is_named("getAction", words):
        return Edition("another name for `getAction`", is_known=False)
    return edition


def _foreign_members(words: set[str], stops: Sequence[Stop]) -> Iterator[str]:
    """Each member that the code seems to have in place of one that its file never names."""
    for stop in dict.fromkeys(stops):
        if stop.error != "AttributeError" or not (absent := ABSENT_MEMBER.match(stop.message)):
            continue
        owner, member = absent.groups()
        needed = NEEDED.get(owner, ())
        is_ours = OF_A_BOARD.search(member) or any(_is_named(name, {member}) for name in needed)
        if not is_ours and not all(_is_named(name, words) for name in needed):
            yield f"`{member[:40]}`"


def _is_named(name: str, words: set[str]) -> bool:
    """Whether one of the words is an edition's spelling of the name, or a slip for that."""
    return any(get_close_matches(each.spelt(name), words, 1, MISSPELT) for each in KNOWN)


def _hold(edition: Edition, task: Task, result: TaskResult) -> Hold | None:
    """Why the task's failure is not the student's bug, if it is not."""
    if not edition.is_known:
        return Hold(
            cause="unknown-edition",
            reason=f"`{task.file}` seems to be written for an edition of the project with {edition.title}, "
            "which Tracemark does not know. Its mark says nothing about the work.",
        )
    if task.function in edition.lacks and result.failure and result.failure.code == "no-function":
        return Hold(
            cause="missing-from-edition",
            reason=f"The edition of the project with {edition.title} has no `{task.function}`, "
            "so that task should not count.",
        )
    return None


def _excused(result: TaskResult, task: Task, excuse: str) -> TaskResult:
    """The result without anything that calls the failure a bug."""
    return result.model_copy(
        update={
            "failure": Failure(code="edition", fact=excuse, hint="Ask your instructor.", file=task.file),
            "checks": [each.model_copy(update=_unjudged(each.passed, excuse)) for each in result.checks],
            "mistakes": [],
            "advice": [],
            "counterexample": None,
            "scenes": [],
            "signature": "",
        }
    )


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
