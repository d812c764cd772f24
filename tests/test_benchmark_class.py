"""The benchmark is not part of the test run, so what it expects of the grader is checked here."""

import pytest

from grader.assignment.loading import load_assignment
from tests.benchmarks import classes


@pytest.mark.slow
def test_each_sort_of_endless_student_gets_the_mark_that_the_benchmark_expects(tracemark, tmp_path):
    everyone = classes.generated(load_assignment("search"), "test-secret", 150)
    students = classes.first(2, "endless", everyone) | classes.first(1, "demo", everyone)
    assert len(students) == 3
    folder = classes.write(students, tmp_path / "class")
    assert tracemark("grade", "search", folder, "--out", tmp_path / "out", "--jobs", 1).returncode == 0
    classes.check_marks(students, tmp_path / "out" / "gradebook.csv")
