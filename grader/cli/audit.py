"""`tracemark audit`."""

from typing import Annotated

import typer

from grader.cli.options import AssignmentName, Jobs, Secret


def command(
    assignment: AssignmentName,
    secrets: Annotated[
        int, typer.Option(min=1, metavar="N", help="Check the marks under this many secrets.")
    ] = 1,
    strict: Annotated[
        bool, typer.Option("--strict", help="Count a mark that differs between secrets as a gap.")
    ] = False,
    jobs: Jobs = None,
    secret: Secret = None,
) -> None:
    """Test an assignment: right solutions get full marks, and every planted mistake is caught and named."""
    from grader.assignment.loading import load_assignment
    from grader.assignment.secret import find_secret
    from grader.cli.console import progress, warn
    from grader.course.workers.local import cores
    from grader.grading.audit.findings import slow_case_warnings, unsteady_marks
    from grader.grading.audit.run import audit
    from grader.grading.audit.table import audit_text
    from grader.grading.planning import make_plan

    loaded, secret = load_assignment(assignment), find_secret(secret)
    for warning in slow_case_warnings(make_plan(loaded, secret)):
        warn(warning)
    findings = audit(loaded, secret, secrets, jobs or cores(), progress)
    print(audit_text(findings, secrets, strict))
    if any(finding.is_fault for finding in findings):
        raise typer.Exit(2)
    has_gap = any(finding.gap for finding in findings) or (strict and bool(unsteady_marks(findings)))
    raise typer.Exit(int(has_gap))
