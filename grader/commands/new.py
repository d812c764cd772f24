"""`tracemark new`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="NAME", help="The folder to make, which names the assignment.")
    ],
) -> None:
    """Start an assignment of your own, from a small one that works."""
    from grader.releasing.scaffold import scaffold
    from grader.text import printable

    print(printable(scaffold(folder)))
