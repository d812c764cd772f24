"""`tracemark grade`."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from grader.cli.options import AssignmentName, Jobs, Out, Secret, Unconfined
from grader.errors import InputError

TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def command(
    assignment: AssignmentName,
    submissions: Annotated[
        Path,
        typer.Argument(
            metavar="SUBMISSIONS",
            help=(
                "A folder with a folder or zip per student, a course system's download, or a table of "
                "paper answers."
            ),
        ),
    ],
    out: Out,
    jobs: Jobs = None,
    secret: Secret = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The class list, or the course system's gradebook. Remembered."),
    ] = None,
    groups: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Canvas's group export, or a table of student,group. Remembered."),
    ] = None,
    policy: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The due time and late penalty. Remembered. Default: DIR/policy.toml."
        ),
    ] = None,
    overrides: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Marks set by hand. Remembered. Default: DIR/overrides.csv."),
    ] = None,
    unconfined: Unconfined = False,
    require_sandbox: Annotated[
        bool, typer.Option("--require-sandbox", help="Refuse to run code without full confinement.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this dask.distributed cluster.")
    ] = None,
) -> None:
    """Grade a class. Run it again to grade only what has changed."""
    from grader.assignment.loading import load_assignment
    from grader.assignment.secret import find_secret
    from grader.cli.class_run import grade_and_tell
    from grader.course.folder import Folder
    from grader.course.run import Request
    from grader.grading.exposure import require_confinement

    if scheduler is not None and not scheduler.strip():  # dask would start a cluster of its own
        raise InputError("--scheduler is empty; give an address such as tcp://127.0.0.1:8786.")
    request = Request(
        assignment=load_assignment(assignment),
        submissions=submissions,
        folder=Folder(out),
        secret=find_secret(secret),
        jobs=jobs,
        roster=roster,
        groups=groups,
        policy=policy,
        overrides=overrides,
        require_sandbox=require_sandbox,
        scheduler=scheduler,
    )
    if not unconfined and scheduler is None:
        require_confinement(request.assignment, submissions, out)
    if request.assignment.questions and submissions.suffix.lower() in TABLES and not submissions.is_dir():
        from grader.cli.console import warn
        from grader.course.paper_answers import write_submissions
        from grader.kinds.worksheet.settings import sheet_spec

        with TemporaryDirectory() as scratch:
            papers = Path(scratch) / submissions.name
            write_submissions(submissions, sheet_spec(request.assignment), request.secret, papers, warn)
            grade_and_tell(replace(request, submissions=papers))
    else:
        grade_and_tell(request)
