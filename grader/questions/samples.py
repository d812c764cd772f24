"""Answer files whose right marks are known, for `audit` and `demo`."""

from collections.abc import Callable, Iterator

from grader.assignment.settings import Assignment
from grader.questions.blueprint import Blueprint, blueprint_of
from grader.questions.first_line import PRACTICE
from grader.questions.scoring import mistake_in
from grader.questions.sheet import Issue, Sheet, issue
from grader.questions.slips import SLIPS
from grader.submission import Sample, Submission


def _word_processor(line: str) -> str:
    task, answer = line.split(": ", 1)
    return f"{task}: “{answer}”".replace("-", "–").replace(">=", "≥").replace("<=", "≤")


def _commented(line: str) -> str:
    return f"\n# My working is on paper.\n  {line}   # checked twice"


STYLES: dict[str, tuple[Callable[[str], str], str, str]] = {  # how each line is typed, line end, encoding
    "lower-case": (lambda line: line.lower().replace(",", ""), "\n", "utf-8"),
    "equals-and-semicolons": (lambda line: line.replace(":", " =", 1).replace(",", ";"), "\n", "utf-8"),
    "commented-notepad": (_commented, "\r\n", "utf-8-sig"),
    "word-processor": (_word_processor, "\r\n", "utf-16"),
}


def samples(assignment: Assignment, secret: str | None) -> list[Sample]:
    blueprint, secret = blueprint_of(assignment), secret or PRACTICE
    reference, starter = issue(blueprint, secret, "reference"), issue(blueprint, secret, "starter")
    return [
        Sample(_handed_in(blueprint, reference, _answered(reference, {}).encode()), "reference"),
        *_variants(blueprint, secret),
        *_mistakes(blueprint, secret, reference.sheet),
        Sample(_handed_in(blueprint, starter, starter.answers_file({}).encode()), "starter"),
    ]


def _variants(blueprint: Blueprint, secret: str) -> Iterator[Sample]:
    for name, (retyped, line_end, encoding) in STYLES.items():
        issued = issue(blueprint, secret, name)
        first, *lines = _answered(issued, {}).splitlines()
        text = "\n".join([first, *map(retyped, lines)]).replace("\n", line_end)
        yield Sample(_handed_in(blueprint, issued, text.encode(encoding)), "variant")


def _mistakes(blueprint: Blueprint, secret: str, typical: Sheet) -> Iterator[Sample]:
    """Each on a sheet of its own, in the questions where nothing else gives the same answer."""
    possible = {slip for question in typical.questions.values() for slip in question.slips()}
    for slip in (slip for slip in SLIPS if slip in possible):
        issued = issue(blueprint, secret, slip)
        wrong = {
            task: typed
            for task, question in issued.sheet.questions.items()
            if (typed := question.slips().get(slip)) and mistake_in(question, question.read(typed)) == slip
        }
        if wrong:
            yield Sample(_handed_in(blueprint, issued, _answered(issued, wrong).encode()), "mistake", slip)


def _answered(issued: Issue, wrong: dict[str, str]) -> str:
    right = {task: question.solution() for task, question in issued.sheet.questions.items()}
    return issued.answers_file(right | wrong)


def _handed_in(blueprint: Blueprint, issued: Issue, content: bytes) -> Submission:
    return Submission(issued.opening.student, {blueprint.file: content})
