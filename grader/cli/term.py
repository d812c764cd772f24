"""`tracemark term`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.export import remark_line
from grader.cli.paths import check_files_to_write
from grader.storage import write_atomically
from grader.text import plural


def command(
    settings: Annotated[Path, typer.Argument(metavar="FILE", help="The term's settings, such as term.toml.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. Default: beside the settings.")
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A fresh export from the course system, to fill in as term-upload.csv."
        ),
    ] = None,
    system: Annotated[
        str | None, typer.Option("--for", metavar="SYSTEM", help="Default: told from the export.")
    ] = None,
) -> None:
    """Join graded folders into one gradebook and page, with weights, dropped marks and slip days."""
    from grader.cli.console import one_line
    from grader.course.term.files import filled_columns, term_page, term_table
    from grader.course.term.marks import read_book
    from grader.course.term.settings import read_term

    term, out = read_term(settings), out or settings.parent
    table, page, upload = out / "term.csv", out / "term.html", out / "term-upload.csv"
    inputs = [settings, *filter(None, (gradebook, settings.parent / term.roster if term.roster else None))]
    check_files_to_write((table, page, upload if gradebook else None), inputs)
    book = read_book(term, settings.parent)
    columns = filled_columns(book, gradebook, system) if gradebook else []
    write_atomically(table, term_table(book))
    write_atomically(page, term_page(book, out))
    lines = [
        f"{term.title}: {plural(len(book.names), 'student')}, {plural(len(book.assignments), 'assignment')}."
    ]
    if unknown := int(book.overall.isna().sum()):
        causes = "a mark is pending, the grader failed, or work could not be matched to its owner"
        lines.append(f"{unknown:,} with no total yet, since {causes}.")
    for title, filled in columns:
        lines.append(f"Wrote {plural(filled.written, 'grade')} into `{title}`.")
        lines += [f"  {remark_line(sentence, students)}" for sentence, students in filled.remarks.items()]
    if columns:
        write_atomically(upload, columns[-1][1].content)
        lines.append(f"Upload {upload}")
    print("\n".join(map(one_line, [*lines, f"Gradebook: {table}", f"Open {page}"])))
