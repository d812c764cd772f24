import pickle
import shutil
from contextlib import closing

import pytest

from grader.assignment.loading import load_assignment
from grader.course.workers.work import ClassSetup
from grader.course.workers.worker import Worker
from grader.errors import InputError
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


def test_a_worker_whose_probe_reads_a_private_file_is_refused_by_name(plan_of, monkeypatch):
    monkeypatch.setattr("grader.grading.exposure.readable", lambda runner, paths: paths)
    with pytest.raises(InputError, match=r"Worker 7: .*could read"):
        Worker(ClassSetup(plan_of("games"), require_sandbox=False, is_probed=True), "Worker 7")


def test_a_portable_setup_grades_an_instructors_own_tests_without_their_files(tmp_path):
    folder = tmp_path / "assignment"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    setup = ClassSetup(make_plan(load_assignment(str(folder)), "kept-at-home"), require_sandbox=False)
    order = Submission("s00", {"doubling.py": b"def double(x):\n    return x * x\n"})
    sent = pickle.dumps(setup.portable())
    shutil.rmtree(folder)
    with closing(Worker(pickle.loads(sent))) as worker:
        graded = worker.grade(order)
    assert (graded.result.score, b"kept-at-home" in sent) == (1, False)
    assert b"Doubles an odd number" in graded.whole
