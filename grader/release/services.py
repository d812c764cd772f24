"""The graders for Gradescope and Classroom 50."""

import io
import stat
import zipfile
from pathlib import Path

from grader.assignment.settings import Assignment
from grader.assignment.solutions import Files, starter_files
from grader.grading.marker import Plan
from grader.grading.planning import make_plan
from grader.release.bundle import bundle, public_plan, requirements
from grader.release.leaks import refuse_leaks
from grader.release.templating import filled

COMMENT = b"Tracemark grader for Gradescope, format 1"
SCRIPTS = ("setup.sh", "run_autograder")


def gradescope_zip(assignment: Assignment, secret: str) -> bytes:
    """It holds the hidden cases, but neither the secret nor any solution."""
    files = _grader("gradescope", make_plan(assignment, secret))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = COMMENT
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the modes would be ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_gradescope_zip(path: Path) -> bool:
    return path.read_bytes().endswith(COMMENT)


def classroom50_files(assignment: Assignment) -> Files:
    """Anyone can read this grader, so it holds the public cases only."""
    plan = public_plan(assignment)
    refuse_leaks(
        assignment, plan.key.reference, {**plan.key.fallback, **starter_files(assignment), **plan.key.support}
    )
    return _grader("classroom50", plan)


def _grader(service: str, plan: Plan) -> Files:
    judge = bundle(plan, "grader.release.student.services")
    # Of two files that could be the one handed in, intake passes over an untouched starter.
    judge |= {f"starter/{name}": content for name, content in starter_files(plan.assignment).items()}
    return {
        **filled(service),
        "requirements.txt": requirements(plan.assignment),
        **{f"tracemark/{name}": content for name, content in judge.items()},
    }
