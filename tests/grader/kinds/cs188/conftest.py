import pytest

from grader.assignment.loading import load_assignment
from grader.grading.marker import Marker
from grader.grading.planning import make_plan
from grader.grading.samples import samples

SECRET = "test-secret"


class Course:
    def __init__(self, assignment, marker):
        self.assignment, self.marker = assignment, marker
        self.samples = {each.submission.student: each.submission for each in samples(assignment, SECRET)}

    def source(self, name):
        return self.samples[name].files[self.assignment.file].decode()

    def tasks(self, submission):
        return {task.id: task for task in self.marker.mark(submission).tasks}


@pytest.fixture(scope="package")
def course():
    """Opens an assignment, by name or path, and keeps it warm."""
    opened = {}

    def get(name):
        if name not in opened:
            assignment = load_assignment(name)
            opened[name] = Course(assignment, Marker(make_plan(assignment, SECRET)))
        return opened[name]

    yield get
    for each in opened.values():
        each.marker.close()
