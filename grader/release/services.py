"""The graders for Gradescope and Classroom 50."""

from pathlib import Path

from grader.assignment.settings import Assignment
from grader.assignment.solutions import Files, starter_files
from grader.grading.marker import Plan
from grader.grading.planning import make_plan
from grader.release.bundle import (
    PYTHON_VERSION,
    bundle,
    public_plan,
    requirements,
    searchlab_for_students,
    zipped,
)
from grader.release.contents import whole_searchlab
from grader.release.leaks import refuse_leaks
from grader.release.templating import filled

COMMENT = b"Tracemark grader for Gradescope, format 1"
SCRIPTS = ("setup.sh", "run_autograder")


def gradescope_zip(assignment: Assignment, secret: str) -> bytes:
    """It holds the hidden cases, but neither the secret nor any solution."""
    files = _grader("gradescope", make_plan(assignment, secret), whole_searchlab())
    return zipped(files, SCRIPTS, COMMENT)


def is_gradescope_zip(path: Path) -> bool:
    return path.read_bytes().endswith(COMMENT)


def classroom50_files(assignment: Assignment) -> Files:
    """Anyone can read this grader, so it holds the public cases only."""
    plan = public_plan(assignment)
    refuse_leaks(
        assignment, plan.key.reference, {**plan.key.fallback, **starter_files(assignment), **plan.key.support}
    )
    return _grader("classroom50", plan, searchlab_for_students(plan))


def _grader(service: str, plan: Plan, lab: Files) -> Files:
    judge = bundle(plan, lab)
    # Of two files that could be the one handed in, intake passes over an untouched starter.
    judge |= {f"starter/{name}": content for name, content in starter_files(plan.assignment).items()}
    return {
        **filled(service, python=PYTHON_VERSION),
        "requirements.txt": requirements(plan.assignment),
        **{f"tracemark/{name}": content for name, content in judge.items()},
    }
