"""`tracemark demo`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from grader.commands.options import Jobs, Out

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
    from grader.assignment.samples import samples
    from grader.assignment.secret import find_secret
    from grader.classroom.console import conclude, warn
    from grader.classroom.demo import submissions_of, write_class
    from grader.classroom.folder import Folder
    from grader.classroom.run import Request, grade_class

    given = secret is not None or os.environ.get("TRACEMARK_SECRET", "").strip()
    secret = find_secret(secret) if given else DEMO_SECRET
    loaded, folder = load_assignment(assignment), Folder(out)
    for path in write_class(folder, [sample.submission for sample in samples(loaded, secret)]):
        warn(f"{path} has been edited, so it is graded as it stands. Delete it to get the sample back.")
    conclude(grade_class(Request(loaded, submissions_of(folder), folder, secret, jobs)))
