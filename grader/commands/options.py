"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

AssignmentName = Annotated[
    str, typer.Argument(metavar="ASSIGNMENT", help="A shipped assignment's name, or the path to one.")
]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write to.")]
Secret = Annotated[
    str | None,
    typer.Option(
        "--secret",
        metavar="TEXT",
        help="The course secret. Default: TRACEMARK_SECRET, or else a file made on first use.",
    ),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", min=1, metavar="N", help="How many workers. Default: one per core.")
]
