"""Makes questions and sheets for tests, and marks what is typed for them."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

from grader.assignment.loading import load_assignment
from grader.assignment.settings import Assignment, Task
from grader.kinds.worksheet.answer_file import text_of
from grader.kinds.worksheet.documents import worksheet_json
from grader.kinds.worksheet.first_line import VERSION
from grader.kinds.worksheet.marker import WorksheetMarker
from grader.kinds.worksheet.scoring import scored
from grader.kinds.worksheet.settings import SheetSpec, sheet_spec
from grader.kinds.worksheet.sheet import Issue, issue
from grader.submission import Submission

SECRET = "test-secret"
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
"""Russell and Norvig's tree. A is the root, B to D its children, and E to M the leaves."""


@dataclass
class Paper:
    spec: SheetSpec
    issued: Issue

    @cached_property
    def given(self):
        """The questions as worksheet.json has them, by id."""
        return {each["id"]: each for each in json.loads(worksheet_json(self.issued, self.spec))["questions"]}

    @property
    def solutions(self):
        return {task: question.solution() for task, question in self.issued.sheet.questions.items()}

    @property
    def answered(self):
        return self.issued.answers_file(self.solutions)

    def result(self, typed, task="q"):
        answer = self.issued.sheet.read(text_of(f"{task}: {typed}".encode())).answers.get(task)
        settings = next(each for each in self.spec.assignment.tasks if each.id == task)
        return scored(settings, self.issued.sheet.questions[task], answer)

    def credit(self, typed, task="q"):
        """None where the answer cannot be read."""
        result = self.result(typed, task)
        return (
            None
            if result.failure and result.failure.code == "unreadable"
            else result.score / result.max_score
        )

    def mark(self, content, student=None, secret=SECRET):
        files = {"answers.txt": content.encode() if isinstance(content, str) else content}
        marker = WorksheetMarker(self.spec.assignment, secret)
        return marker.mark(Submission(student or self.issued.opening.student, files))


def posed(type, student="s001", conventions=None, **options):
    """A sheet of one question, whose id is `q`."""
    task = Task(id="q", kind="question", points=1, file="answers.txt", options={"type": type, **options})
    spec = sheet_spec(Assignment(name="quiz", tasks=[task], conventions=conventions or {}))
    return Paper(spec, issue(spec, SECRET, student))


def issued(assignment, student="s001", secret=SECRET, version=VERSION):
    return _issued(assignment, student, secret, version)


@cache
def _issued(assignment, student, secret, version):
    spec = sheet_spec(load_assignment(assignment))
    return Paper(spec, issue(spec, secret, student, version))


def class_of(assignment, size=8, version=VERSION):
    return [issued(assignment, f"s{number:03}", version=version) for number in range(1, size + 1)]


def total(marking):
    return sum(task.score for task in marking.tasks)
