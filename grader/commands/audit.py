"""`tracemark audit`."""

from typing import Annotated

import typer

from grader.commands.options import AssignmentName, Jobs, Secret


def command(
    assignment: AssignmentName,
    secrets: Annotated[
        int, typer.Option(min=1, metavar="N", help="Check the marks under this many secrets.")
    ] = 1,
    jobs: Jobs = None,
    secret: Secret = None,
) -> None:
    """Test an assignment: right solutions get full marks, and every planted mistake is caught and named."""
    from grader.assignment.loading import load_assignment
    from grader.assignment.secret import find_secret
    from grader.auditing.run import audit
    from grader.auditing.slow_cases import slow_case_warnings
    from grader.auditing.table import audit_text
    from grader.classroom.console import warn
    from grader.grading.planning import make_plan

    loaded, secret = load_assignment(assignment), find_secret(secret)
    for warning in slow_case_warnings(make_plan(loaded, secret)):
        warn(warning)
    findings = audit(loaded, secret, secrets, jobs)
    print(audit_text(findings, secrets))
    if any(finding.is_fault for finding in findings):
        raise typer.Exit(2)
    raise typer.Exit(int(any(finding.gap for finding in findings)))
