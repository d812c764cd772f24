"""Answer files whose right marks are known, for `audit` and `demo`."""

from collections.abc import Callable, Iterator

from grader.assignment.settings import Assignment
from grader.kinds.worksheet.first_line import PRACTICE
from grader.kinds.worksheet.mistakes import MISTAKES
from grader.kinds.worksheet.scoring import mistake_in
from grader.kinds.worksheet.settings import SheetSpec, sheet_spec
from grader.kinds.worksheet.sheet import Issue, Sheet, issue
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
    spec, secret = sheet_spec(assignment), secret or PRACTICE
    reference, starter = issue(spec, secret, "reference"), issue(spec, secret, "starter")
    return [
        Sample(_handed_in(spec, reference, _answered(reference, {}).encode()), "reference"),
        *_variants(spec, secret),
        *_mistakes(spec, secret, reference.sheet),
        Sample(_handed_in(spec, starter, starter.answers_file({}).encode()), "starter"),
    ]


def right_answers(assignment: Assignment, secret: str, student: str) -> dict[str, bytes]:
    """A student's answers file, with every answer right."""
    spec = sheet_spec(assignment)
    return {spec.file: _answered(issue(spec, secret, student), {}).encode()}


def _variants(spec: SheetSpec, secret: str) -> Iterator[Sample]:
    for name, (retyped, line_end, encoding) in STYLES.items():
        issued = issue(spec, secret, name)
        first, *lines = _answered(issued, {}).splitlines()
        text = "\n".join([first, *map(retyped, lines)]).replace("\n", line_end)
        yield Sample(_handed_in(spec, issued, text.encode(encoding)), "variant")


def _mistakes(spec: SheetSpec, secret: str, typical: Sheet) -> Iterator[Sample]:
    """Each on a sheet of its own, in the questions where nothing else gives the same answer."""
    possible = {mistake_id for question in typical.questions.values() for mistake_id in question.mistakes()}
    for mistake_id in (mistake_id for mistake_id in MISTAKES if mistake_id in possible):
        issued = issue(spec, secret, mistake_id)
        wrong = {
            task: typed
            for task, question in issued.sheet.questions.items()
            if (typed := question.mistakes().get(mistake_id))
            and mistake_in(question, question.read(typed)) == mistake_id
        }
        if wrong:
            yield Sample(_handed_in(spec, issued, _answered(issued, wrong).encode()), "mistake", mistake_id)


def _answered(issued: Issue, wrong: dict[str, str]) -> str:
    right = {task: question.solution() for task, question in issued.sheet.questions.items()}
    return issued.answers_file(right | wrong)


def _handed_in(spec: SheetSpec, issued: Issue, content: bytes) -> Submission:
    return Submission(issued.opening.student, {spec.file: content})
