import pickle
import shutil
from contextlib import closing

from grader.assignment.loading import load_assignment
from grader.course.policy import Policy
from grader.course.workers.work import ClassSetup
from grader.course.workers.worker import Worker
from grader.grading.planning import make_plan
from grader.submission import Submission

FILES = {
    "assignment.toml": """
name = "doubling"
title = "Doubling"
file = "doubling.py"
reference = "reference.py"
tasks = [{ id = "double", kind = "pytest", points = 2 }]
cases = [{ file = "test_double.py" }]
""",
    "reference.py": "def double(x):\n    return 2 * x\n",
    "test_double.py": """
from doubling import double

def test_two():
    assert double(2) == 4

def test_three():
    "Doubles an odd number."
    assert double(3) == 6
""",
}


def test_a_portable_setup_grades_an_instructors_own_tests_without_their_files(tmp_path):
    folder = tmp_path / "assignment"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    setup = ClassSetup(make_plan(load_assignment(str(folder)), "secret"), Policy(), require_sandbox=False)
    order = setup.order(Submission("s00", {"doubling.py": b"def double(x):\n    return x * x\n"}), True)
    sent = pickle.dumps(setup.portable())
    shutil.rmtree(folder)
    with closing(Worker(pickle.loads(sent))) as worker:
        graded = worker.grade(order)
    assert (graded.entry.score, graded.entry.fault) == (1, "")
    assert b"Doubles an odd number" in graded.report
