"""`tracemark review`."""

import sys
from typing import Annotated

import typer

from grader.cli.options import GradedFolder
from grader.errors import InputError
from grader.text import plural


def command(
    folder: GradedFolder,
    markers: Annotated[
        str | None,
        typer.Option(metavar="A,B,C", help="The markers' names, with commas between. Remembered."),
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Mark in the browser, and store each change as it is made.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port for --serve.")] = 8650,
    url: Annotated[
        str, typer.Option("--url", metavar="ADDRESS", help="The https:// address of a proxy to that port.")
    ] = "",
) -> None:
    """Divide a graded class, and give each marker a page on which to read and mark it."""
    from grader.cli.console import one_line, warn
    from grader.course.by_hand.review import write_review
    from grader.course.folder import Folder

    graded = Folder(folder)
    names = None if markers is None else [name.strip() for name in markers.split(",") if name.strip()]
    if not serve:
        lines = [f"{path}: {count:,} to mark" for path, count in write_review(graded, names).items()]
        lines.append(
            f"Put every file that the pages save in {graded.marks}. With --serve, there are no files."
        )
        print("\n".join(map(one_line, lines)))
        return
    from grader.course.by_hand import serving

    if url and not url.startswith("https://"):
        raise InputError("--url should begin with https://, since each link is a marker's password.")
    office = serving.Office(graded, names)

    def announce(links: dict[str, str]) -> None:
        for marker, link in links.items():
            print(f"{marker}, {len(office.desk.shares[marker]):,} to mark: {link}")
        print(f"Serving {plural(len(links), 'page')}. Keep each link private. Stop with Ctrl-C.", flush=True)
        if sys.stdout.isatty() and len(links) == 1:
            typer.launch(next(iter(links.values())))

    serving.serve(office, port, url, announce)
    if office.problem:
        warn(f"Every change is stored, but the gradebook is not up to date. {office.problem}")
