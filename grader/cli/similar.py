"""`tracemark similar`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import GradedFolder
from grader.text import first_few, plural

MOST_NAMED = 5
MOST_IN_A_LINE = 8


def command(
    folder: GradedFolder,
    also: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="Compare with these too: earlier years, or public solutions."),
    ] = None,
) -> None:
    """Rank the pairs of submissions that may be copies, and show them side by side."""
    from grader.cli.console import one_line, warn
    from grader.course.folder import Folder
    from grader.course.graded import settled
    from grader.course.similar.comparing import write_similarity

    pairs, rings, shared_files, unread = write_similarity(Folder(folder), also or [])
    settled(Folder(folder))  # so that the class page links to the new one
    for each in unread[:MOST_NAMED]:
        warn(f"{each.work}, {each.file}: {each.explanation}.")
    if more := len(unread[MOST_NAMED:]):
        warn(f"The page names {plural(more, 'more file')} that could not be compared in full.")
    imported = [each for each in shared_files if each.are_imported]
    lines = [f"{pair.score:.2f}  {pair.first} and {pair.second}" for pair in pairs[:MOST_NAMED]]
    lines += [
        f"A ring of {len(ring)} works: {first_few(ring, MOST_IN_A_LINE)}" for ring in rings[:MOST_NAMED]
    ]
    lines += [
        f"The same {first_few(each.names, MOST_NAMED)}: {first_few(each.students, MOST_IN_A_LINE)}"
        for each in imported[:MOST_NAMED]
    ]
    lines += [
        f"Wrote {plural(len(pairs), 'pair')}: {folder / 'similarity.csv'}",
        f"Open {folder / 'similarity.html'}",
    ]
    print("\n".join(map(one_line, lines)))
