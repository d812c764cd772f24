"""`tracemark review`."""

from typing import Annotated

import typer

from grader.cli.options import GradedFolder
from grader.text import plural, printable


def command(
    folder: GradedFolder,
    markers: Annotated[
        str, typer.Option(metavar="A,B,C", help="The markers' names, with commas between.")
    ] = "marker",
) -> None:
    """Divide a graded class, and write each marker a page on which to read and mark it."""
    from grader.course.by_hand.review import write_review
    from grader.course.folder import Folder

    graded = Folder(folder)
    pages = write_review(graded, [name.strip() for name in markers.split(",") if name.strip()])
    lines = [f"{path}: {plural(count, 'student')}" for path, count in pages.items()]
    lines.append(f"Put the files that the pages save in {graded.marks}, then run `tracemark grade` again.")
    print(printable("\n".join(lines)))
