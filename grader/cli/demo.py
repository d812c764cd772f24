"""`tracemark demo`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import Jobs, Out

DEMO_SECRET = "demo"


def command(
    out: Out = Path("demo"),
    assignment: Annotated[
        str, typer.Option(metavar="NAME", help="A shipped assignment's name, or the path to one.")
    ] = "search",
    jobs: Jobs = None,
    secret: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help=f"Default: TRACEMARK_SECRET, or else `{DEMO_SECRET}`."),
    ] = None,
) -> None:
    """Make a sample class of right and wrong solutions, and grade it."""
    from grader.assignment.loading import load_assignment
    from grader.assignment.secret import find_secret
    from grader.cli.class_run import grade_and_tell
    from grader.cli.console import warn
    from grader.course.demo import submissions_of, write_class
    from grader.course.folder import Folder
    from grader.course.run import Request
    from grader.grading.samples import samples

    given = secret is not None or os.environ.get("TRACEMARK_SECRET", "").strip()
    secret = find_secret(secret) if given else DEMO_SECRET
    loaded, folder = load_assignment(assignment), Folder(out)
    for path in write_class(folder, [sample.submission for sample in samples(loaded, secret)]):
        warn(f"{path} has been edited, so it is graded as it stands. Delete it to get the sample back.")
    grade_and_tell(Request(loaded, submissions_of(folder), folder, secret, jobs))
