"""`tracemark confirm`."""

from typing import Annotated

import typer

from grader.cli.options import GradedFolder
from grader.errors import InputError


def command(
    folder: GradedFolder,
    cause: Annotated[
        str, typer.Argument(metavar="CAUSE", help="As the class page gives it, such as `draft`.")
    ],
    students: Annotated[
        list[str] | None, typer.Argument(metavar="[STUDENT]...", help="Default: all who are held for it.")
    ] = None,
    owner: Annotated[
        str | None, typer.Option("--as", metavar="STUDENT", help="Whose the unmatched work is.")
    ] = None,
) -> None:
    """Release held marks that you have looked at, and found right."""
    from grader.cli.console import tell_changes
    from grader.course.deciding import confirming, decide, giving
    from grader.course.folder import Folder

    named = students or []
    if owner is None:
        tell_changes(decide(Folder(folder), lambda standing: confirming(standing, cause, named)))
    elif cause == "unmatched" and len(named) == 1:
        tell_changes(decide(Folder(folder), lambda standing: giving(standing, named[0], owner)))
    else:
        raise InputError("--as is for one piece of work: tracemark confirm DIR unmatched WORK --as STUDENT")
