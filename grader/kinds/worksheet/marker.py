"""Marks one student's answers file."""

from collections import Counter
from collections.abc import Container, Iterable

from grader.assignment.settings import Assignment
from grader.errors import InputError
from grader.kinds.worksheet.answer_file import text_of
from grader.kinds.worksheet.first_line import PRACTICE
from grader.kinds.worksheet.identity import (
    ANOTHER_ASSIGNMENT,
    ANOTHER_SECRET,
    Known,
    Unknown,
    identify,
    is_anothers,
)
from grader.kinds.worksheet.parsing import Unreadable, quoted
from grader.kinds.worksheet.scoring import scored, unmarked
from grader.kinds.worksheet.settings import sheet_spec
from grader.kinds.worksheet.sheet import issue
from grader.results import Failure, Marking, Status
from grader.submission import Submission
from grader.text import decode, plural

RECOVERED_BY = {
    "code": "what is left of its code shows which worksheet it answers",
    "answers": "its answers fit the worksheet",
    "shared sheet": "the whole class has one worksheet",
}


class WorksheetMarker:
    """With no secret, only practice sheets are marked."""

    def __init__(self, assignment: Assignment, secret: str | None) -> None:
        self._spec = sheet_spec(assignment)
        self._secret = secret or PRACTICE

    def close(self) -> None:
        """Nothing is kept open."""

    def mark(self, submission: Submission, only: Container[str] = ()) -> Marking:
        file = self._spec.file
        if file not in submission.files:
            return self._unmarked(
                "missing", Failure(code="missing-file", fact=f"There is no {file}.", file=file)
            )
        try:
            text = text_of(submission.files[file])
        except Unreadable as error:
            failure = Failure(code="unreadable", fact=f"{file} {error}", file=file)
            return self._unmarked("missing", failure, f"Not marked: {failure.fact}")
        found = identify(self._spec, self._secret, text, submission.student)
        if isinstance(found, Unknown):
            return self._unidentified(found, submission.student)
        return self._marked(found, text, submission)

    def _marked(self, known: Known, text: str, submission: Submission) -> Marking:
        file, personal, student = self._spec.file, self._spec.settings.personal, submission.student
        read = known.sheet.read(text)
        if prose := [task.id for task in self._spec.assignment.tasks if task.is_by_hand]:
            typed = known.sheet.read(decode(submission.files[file])).answers  # in which b² is not yet b2
            read.answers.update({task: typed[task] for task in prose if task in typed})
        tasks = [
            scored(task, known.sheet.questions[task.id], read.answers.get(task.id))
            for task in self._spec.assignment.tasks
        ]
        notes, flags = list(read.strays), []
        if known.evidence != "first line":
            owner = f" (issued to {quoted(known.owner)})" if personal and known.owner else ""
            damage = f"The first line of {file} is missing or damaged."
            flags.append(f"{damage} It was marked, because {RECOVERED_BY[known.evidence]}{owner}.")
            notes.append(f"{damage} Your worksheet was recognised all the same.")
        if personal and is_anothers(known.owner, student):
            flags.append(f"{file} answers the worksheet that was issued to {quoted(known.owner)}.")
        return Marking(tasks, notes, flags, worksheet=known.sheet.seed if personal else "")

    def _unidentified(self, unknown: Unknown, student: str) -> Marking:
        file = self._spec.file
        fact = f"{file} {unknown.reason}."
        if unknown.cause == "changed":
            failure = Failure(code="questions-changed", fact=fact, hint="This is not your fault.")
            return self._unmarked(
                "error", failure, f"Not marked: {fact} Grade it with the earlier assignment."
            )
        flag = f"Not marked: {fact}"
        if unknown.cause == "damaged":
            line = issue(self._spec, self._secret, student).first_line
            flag += f" If their worksheet was issued to {quoted(student)}, make this its first line: {line}"
        hint = "Your answers have not been marked. Ask your instructor, who has been told."
        return self._unmarked("missing", Failure(code="unknown-worksheet", fact=fact, hint=hint), flag)

    def _unmarked(self, status: Status, failure: Failure, *flags: str) -> Marking:
        tasks = [unmarked(task, status, failure) for task in self._spec.assignment.tasks]
        return Marking(tasks, flags=list(flags))


def check_class(assignment: Assignment, secret: str | None, submissions: Iterable[Submission]) -> None:
    """Stops the run where no sheet fits, which is the instructor's mistake and nobody's zero."""
    spec = sheet_spec(assignment)
    failures: Counter[Unknown] = Counter()
    answers_fit = False
    for submission in submissions:
        try:
            text = text_of(submission.files[spec.file])
        except (KeyError, Unreadable):
            continue
        found = identify(spec, secret or PRACTICE, text, submission.student)
        if isinstance(found, Unknown):
            failures[found] += 1
        elif found.evidence == "shared sheet":  # which says nothing about the secret
            failures[Unknown("damaged", "has a missing or damaged first line")] += 1
        elif found.evidence == "answers":  # which can be luck, so another secret's code outweighs it
            answers_fit = True
        else:
            return
    if any(not answers_fit or unknown.reason == ANOTHER_SECRET for unknown in failures):
        raise InputError(_nothing_fits(assignment, spec.file, failures))


def _nothing_fits(assignment: Assignment, file: str, failures: Counter[Unknown]) -> str:
    if any(unknown.cause == "changed" for unknown in failures):
        return (
            f"{assignment.source}: the questions were changed after the worksheets were issued, so nobody "
            "was graded. Restore the tasks' ids and options and the conventions; only points and "
            "titles may change."
        )
    causes = "; ".join(
        f"for {plural(count, 'student')}, {file} {unknown.reason}"
        for unknown, count in failures.most_common(3)
    )
    if all(unknown.reason.startswith(ANOTHER_ASSIGNMENT) for unknown in failures):
        return f"No worksheet in this class is of `{assignment.name}`, so nobody was graded ({causes})."
    return (
        f"No worksheet in this class fits the course secret, so nobody was graded ({causes}). "
        "Give the secret that the worksheets were issued with, by --secret or TRACEMARK_SECRET."
    )
