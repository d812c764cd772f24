"""`tracemark similar`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import GradedFolder
from grader.text import plural

MOST_NAMED = 5


def command(
    folder: GradedFolder,
    also: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="Compare with these too: earlier years, or public solutions."),
    ] = None,
) -> None:
    """Rank the pairs of submissions that may be copies, and show them side by side."""
    from grader.cli.console import one_line
    from grader.course.folder import Folder
    from grader.course.similar.comparing import write_similarity

    pairs = write_similarity(Folder(folder), also or [])
    lines = [f"{pair.score:.2f}  {pair.first} and {pair.second}" for pair in pairs[:MOST_NAMED]]
    lines += [
        f"Wrote {plural(len(pairs), 'pair')}: {folder / 'similarity.csv'}",
        f"Open {folder / 'similarity.html'}",
    ]
    print("\n".join(map(one_line, lines)))
