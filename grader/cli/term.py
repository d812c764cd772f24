"""`tracemark term`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.export import remark_line
from grader.cli.options import Individually
from grader.cli.paths import check_files_to_write
from grader.storage import write_atomically
from grader.text import plural

DOUBTS = {
    False: (
        "HELD, since it is not known whether they have work",
        "give {} a `roster` that has all the ids of each student.",
    ),
    True: (
        "HELD, since they were taken out of some of the term",
        "`tracemark remove DIR STUDENT --undo` puts them back. If they have left the course, take them out "
        "of every folder, and off any `roster` in {}.",
    ),
}
"""What is said of students with no mark, and the step that gives them one, by whether they were taken out."""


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
    individually: Individually = False,
) -> None:
    """Join graded folders into one gradebook and page, with weights, dropped marks and slip days."""
    from grader.cli.console import one_line
    from grader.course.folder import Folder
    from grader.course.graded import opened, settle
    from grader.course.input_files import relative
    from grader.course.standing import ClassStanding
    from grader.course.summary import hold_lines
    from grader.course.term.files import filled_columns, term_page, term_table
    from grader.course.term.marks import TAKEN_OUT, read_book
    from grader.course.term.settings import read_term

    term, out = read_term(settings), out or settings.parent
    table, page, upload = out / "term.csv", out / "term.html", out / "term-upload.csv"
    inputs = [settings, *filter(None, (gradebook, settings.parent / term.roster if term.roster else None))]
    check_files_to_write((table, page, upload if gradebook else None), inputs)
    held: list[str] = []

    def standing_of(folder: Folder) -> ClassStanding:
        with opened(folder) as record:
            standing = settle(
                folder, record.model_copy(update={"term": relative(page, folder.path)})
            ).standing
        held.extend(f"{folder.path}: {line}" for line in standing.typed_notices)
        held.extend(line if line[0] == " " else f"{folder.path}: {line}" for line in hold_lines(standing))
        return standing

    book = read_book(term, settings.parent, standing_of)
    columns = filled_columns(book, gradebook, system, individually) if gradebook else []
    write_atomically(table, term_table(book))
    write_atomically(page, term_page(book, out))
    lines = [
        f"{term.title}: {plural(len(book.names), 'student')}, {plural(len(book.assignments), 'assignment')}."
    ]
    if unknown := int(book.overall.isna().sum()):
        lines.append(f"{unknown:,} with no total, since a mark is held.")
    lines += held
    for is_out, (sentence, step) in DOUBTS.items():
        if doubts := [
            f"{id} {why} in {each.label}"
            for each in book.assignments
            for id, why in each.doubts.items()
            if is_out == (why == TAKEN_OUT)
        ]:
            lines += [remark_line(sentence, doubts), f"  To release: {step.format(settings.name)}"]
    for title, filled in columns:
        lines.append(f"Wrote {plural(filled.written, 'grade')} into `{title}`.")
        lines += [f"  {remark_line(sentence, students)}" for sentence, students in filled.remarks.items()]
    if columns:
        write_atomically(upload, columns[-1][1].content)
        lines.append(f"Upload {upload}")
    print("\n".join(map(one_line, [*lines, f"Gradebook: {table}", f"Open {page}"])))
