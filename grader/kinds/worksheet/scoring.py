"""Turns one answer into a task's result."""

from typing import Any

from grader.assignment.settings import Task
from grader.kinds.manual import pending
from grader.kinds.worksheet.answer_file import Answer, complaint
from grader.kinds.worksheet.mistakes import advice_on
from grader.kinds.worksheet.question import Credit, Question
from grader.results import CheckResult, Failure, Status, TaskResult, status_of
from grader.text import printable


def best_reading(question: Question[Any], value: Any) -> Question[Any]:
    return max(question.readings(), key=lambda reading: reading.judge(value).credit)


def verdict_on(question: Question[Any], value: Any) -> Credit:
    return best_reading(question, value).judge(value)


def mistake_in(question: Question[Any], value: Any) -> str:
    """The one known mistake that gives this wrong answer. No name is better than a doubtful one."""
    if verdict_on(question, value).credit == 1:
        return ""
    found = _mistakes_giving(question, value)
    return found[0] if len(found) == 1 else ""


def _mistakes_giving(question: Question[Any], value: Any) -> list[str]:
    return [mistake_id for mistake_id, typed in question.mistakes().items() if question.read(typed) == value]


def scored(task: Task, question: Question[Any], answer: Answer | None) -> TaskResult:
    if question.is_prose:  # even a blank, since the answer may be on paper
        said = f"Your answer: {printable(answer.text)}" if answer else "No answer was typed."
        return pending(task).model_copy(update={"notes": [f"Question: {question.prompt()}", said]})
    if answer is None:
        failure = Failure(code="unanswered", fact="You did not answer this question.")
        return _not_marked(task, question, "missing", failure)
    if answer.problem:
        fact = complaint(task.id, answer)
        failure = Failure(
            code="unreadable", fact=fact, rule=question.answer_format, file=task.file, line=answer.line
        )
        return _not_marked(task, question, "failed", failure)
    return _marked(task, question, answer)


def unmarked(task: Task, status: Status, failure: Failure) -> TaskResult:
    score = None if status == "error" else 0.0
    return TaskResult(
        id=task.id, title=task.title, score=score, max_score=task.points, status=status, failure=failure
    )


def _not_marked(task: Task, question: Question[Any], status: Status, failure: Failure) -> TaskResult:
    explained = {
        "checks": [_check(task, 0.0)],
        "notes": [f"Question: {question.prompt()}", f"A right answer: {question.solution()}"],
        "scenes": question.working(None),
    }
    return unmarked(task, status, failure).model_copy(update=explained)


def _marked(task: Task, question: Question[Any], answer: Answer) -> TaskResult:
    reading = best_reading(question, answer.value)
    verdict = reading.judge(answer.value)
    right = verdict.credit == 1
    score = task.points if right else round(task.points * verdict.credit, 6)
    mistake = mistake_in(question, answer.value)
    notes = [f"Question: {question.prompt()}", f"Your answer: {printable(answer.text)}"]
    if not right:
        notes.append(f"A right answer: {reading.solution()}")
    if not (right or mistake):
        possible = _mistakes_giving(question, answer.value)
        notes += [f"One possible cause: {advice_on(mistake_id).explanation}" for mistake_id in possible]
    failure = Failure(code="wrong-answer", check="answer", fact=verdict.fact, rule=question.marking)
    return TaskResult(
        id=task.id,
        title=task.title,
        score=score,
        max_score=task.points,
        status=status_of(score, task.points),
        mistakes=[mistake] if mistake else [],
        advice=[advice_on(mistake)] if mistake else [],
        checks=[_check(task, score)],
        failure=None if right else failure,
        notes=notes,
        scenes=reading.working(answer.value),
    )


def _check(task: Task, score: float) -> CheckResult:
    return CheckResult(
        id="answer",
        title="The answer",
        passed=score == task.points,
        score=score,
        max_score=task.points,
    )
