"""`tracemark remove`."""

from typing import Annotated

import typer

from grader.cli.options import GradedFolder


def command(
    folder: GradedFolder,
    students: Annotated[list[str], typer.Argument(metavar="STUDENT...", help="Their ids.")],
    undo: Annotated[bool, typer.Option("--undo", help="Put them back.")] = False,
) -> None:
    """Take students out of a graded class. Their work is kept."""
    from grader.cli.console import one_line, tell_changes
    from grader.course.deciding import decide, removing
    from grader.course.folder import Folder

    outcome = decide(Folder(folder), lambda standing: removing(standing, students, undo))
    out = ", ".join(each.id for each in outcome.standing.removed)
    print(one_line(f"Out of the gradebook now: {out or 'nobody'}."))
    tell_changes(outcome)
