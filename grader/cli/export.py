"""`tracemark export`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import GradedFolder
from grader.cli.paths import check_files_to_write
from grader.course.systems.registry import SYSTEMS
from grader.errors import InputError
from grader.storage import write_atomically
from grader.text import number, plural

MOST_NAMED = 20


def command(
    folder: GradedFolder,
    gradebook: Annotated[
        Path, typer.Option("--gradebook", metavar="FILE", help="A fresh export from the course system.")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The grade file to write, for upload.")],
    system: Annotated[
        str | None,
        typer.Option("--for", metavar="SYSTEM", help=f"{', '.join(SYSTEMS)}. Default: told from the export."),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option("--column", metavar="TITLE", help="The column to fill in, if the export has several."),
    ] = None,
    feedback: Annotated[
        Path | None,
        typer.Option("--feedback", metavar="ZIP", help="Also write the reports, for Canvas or Moodle."),
    ] = None,
    no_scale: Annotated[
        bool, typer.Option("--no-scale", help="Write the points as they are, whatever the column is out of.")
    ] = False,
) -> None:
    """Fill in a course system's gradebook export with the grades, ready to upload."""
    from grader.course.export.filling import fill
    from grader.course.export.gradebook import read_gradebook
    from grader.course.export.grades import read_grades
    from grader.course.export.reports import feedback_zip
    from grader.report.terminal import inert

    if out.suffix.lower() in (".xlsx", ".ods"):
        raise InputError(f"{out}: the grade file is text, as course systems take it; name it {out.stem}.csv.")
    check_files_to_write((out, feedback), [gradebook, *_kept_by(folder)])
    grades = read_grades(folder)
    book = read_gradebook(gradebook, system, column, grades[0].assignment)
    filled = fill(book, grades, scales=not no_scale)
    reports, count = feedback_zip(book.system, grades) if feedback else (b"", 0)
    write_atomically(out, filled.content)
    lines = [
        f"Wrote {plural(filled.written, 'grade')} into `{book.column.title}` for {book.system.name}: {out}"
    ]
    if feedback:
        write_atomically(feedback, reports)
        lines.append(f"Wrote {plural(count, 'report')}: {feedback}")
    ours = number(grades[0].max_score)
    if book.maximum is None:
        lines.append(f"The export gives no points for the column, so the grades are out of {ours}.")
    elif book.maximum != grades[0].max_score and no_scale:
        lines.append(
            f"Marks out of {ours} were not scaled, though the column has {number(book.maximum)} points."
        )
    elif book.maximum != grades[0].max_score:
        lines.append(f"Marks out of {ours} were scaled to the column's {number(book.maximum)} points.")
    lines += [remark_line(sentence, students) for sentence, students in filled.remarks.items()]
    print(inert("\n".join(lines)))


def _kept_by(folder: Path) -> list[Path]:
    """The files that the next regrade needs."""
    from grader.course.folder import Folder
    from grader.course.input_files import USUAL_NAMES

    graded = Folder(folder)
    record = graded.read_record()
    names = [*USUAL_NAMES.values(), record.roster, record.groups, record.policy, record.overrides]
    return [
        graded.index,
        graded.gradebook,
        graded.record,
        *graded.marks.glob("*.csv"),
        *(folder / name for name in names if name),
    ]


def remark_line(sentence: str, students: list[str]) -> str:
    """The sentence and the students of whom it is true. All are named if they need a grade by hand."""
    from grader.course.export.filling import BY_HAND

    most = len(students) if sentence in BY_HAND else MOST_NAMED
    more = f"; and {len(students) - most:,} more" if len(students) > most else ""
    return f"{sentence}: {'; '.join(students[:most])}{more}".replace("\n", " ")
