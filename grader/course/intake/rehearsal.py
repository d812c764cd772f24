"""Hands the reference in as a student would, to show what would be lost on the way."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.assignment.solutions import reference_files
from grader.course.intake.single import read_submission
from grader.grading.audit.findings import Finding, finding_of
from grader.grading.marker import Marker, Plan
from grader.storage import write_atomically
from grader.submission import Sample
from grader.text import listing


def reference_as_handed_in(plan: Plan) -> list[Finding]:
    """A gap, if the reference loses marks once it has been through intake."""
    assignment = plan.assignment.only(plan.assignment.code_tasks)
    if not assignment.tasks:
        return []
    files = reference_files(assignment, plan.key.reference)
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            write_atomically(Path(folder, name), content)
        submission = read_submission(Path(folder), assignment, "handed in")
    if submission.files == files:
        return []
    with Marker(replace(plan, assignment=assignment)) as marker:
        result = marker.mark(submission)
    finding = finding_of(Sample(submission, "reference"), result.tasks, result.flags, named=False)
    if not finding.gap:
        return []
    dropped = sorted(files.keys() - submission.files.keys())
    cause = (
        f" A submission does not keep {listing(dropped)}; name what it needs in `support`." if dropped else ""
    )
    return [
        replace(
            finding, gap=f"is not kept whole when handed in as a student's work, and {finding.gap}{cause}"
        )
    ]
