"""Answers given on paper, typed into one table with a row for each student."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.course.intake.names import safe_ids
from grader.course.tables import Row, Spreadsheet, as_text, read_table, title_key
from grader.errors import InputError
from grader.kinds.worksheet.first_line import Code, folded
from grader.kinds.worksheet.parsing import plain, quoted
from grader.kinds.worksheet.settings import SheetSpec
from grader.kinds.worksheet.sheet import Issue, issue
from grader.storage import write_atomically
from grader.text import first_few

OWN_COLUMNS = ("student", "name", "sheet", "format")
MOST_NAMED = 10


def blank_table(spec: SheetSpec, named: list[tuple[Issue, str]]) -> bytes:
    tasks = [task.id for task in spec.assignment.tasks]
    rows = [
        [as_text(issued.opening.student), as_text(name), issued.code, 1, *[""] * len(tasks)]
        for issued, name in named
    ]
    text = io.StringIO()
    csv.writer(text).writerows([[*OWN_COLUMNS, *tasks], *rows])
    return text.getvalue().encode("utf-8-sig")


def write_submissions(
    path: Path, spec: SheetSpec, secret: str, folder: Path, warn: Callable[[str], None]
) -> None:
    """Gives each student who has an answer in the table a folder with their answers file."""
    table = read_table(path, _is_header, "it needs a `student` column, and one for each question")
    columns = _question_columns(table, spec)
    own = {title: _own_column(table, title, columns) for title in OWN_COLUMNS}
    files: dict[str, str] = {}
    lines: dict[str, int] = {}
    blank = []
    for row in table.rows:
        student = row.text(own["student"])
        answers = {task: " ".join(row.text(column).split()) for task, column in columns.items()}
        if not any(answers.values()):
            blank.append(student)
            continue
        if not student:
            raise table.error(row, "these answers have no student.")
        if (first := lines.setdefault(folded(student), row.line)) != row.line:
            raise table.error(row, f"`{student}` is also on line {first}; keep one row.")
        table.check(row, own["format"])
        issued = issue(spec, secret, student)
        _check_sheet(table, row, row.text(own["sheet"]), issued, secret)
        files[student] = issued.answers_file(answers)
        for complaint in _complaints(issued, answers):
            warn(f"{path}, line {row.line}: {complaint}")
    if not files:
        raise InputError(f"{path}: no answers have been entered.")
    if absent := [student for student in blank if student and folded(student) not in lines]:
        warn(f"{path}: no answers for {first_few(absent, MOST_NAMED)}, so nothing counts as handed in.")
    for student, name in safe_ids(files).items():
        write_atomically(folder / name / spec.file, files[student])


def _complaints(issued: Issue, answers: dict[str, str]) -> list[str]:
    """A spreadsheet's own error, such as `#NAME?`, would pass for a comment, so it is pointed out too."""
    read = issued.sheet.read(plain(issued.answers_file(answers)))
    lost = [
        f"`{task}` holds {quoted(cell)}, which counts as no answer."
        for task, cell in answers.items()
        if cell and task not in read.answers
    ]
    return [*issued.sheet.complaints(read).values(), *lost]


def _is_header(cells: Sequence[str]) -> bool:
    return "student" in map(title_key, cells)


def _question_columns(table: Spreadsheet, spec: SheetSpec) -> dict[str, int]:
    """Ids may differ only in punctuation, so a title is taken loosely only if none fits it exactly."""
    titles = [title.strip().lower() for title in table.header]
    columns = {}
    for task in spec.assignment.tasks:
        places = [place for place, title in enumerate(titles) if title == task.id.lower()]
        if len(places) > (2 if task.id.lower() in OWN_COLUMNS else 1):
            raise InputError(f"{table.path}: two columns are headed `{task.id}`; keep one.")
        if (column := places[-1] if places else table.column(task.id)) is None:
            raise InputError(f"{table.path}: there is no column for the question `{task.id}`; add one.")
        columns[task.id] = column
    return columns


def _own_column(table: Spreadsheet, title: str, questions: dict[str, int]) -> int | None:
    """The first with this title, unless it belongs to a question that has the same id."""
    places = (place for place, each in enumerate(table.header) if title_key(each) == title)
    return next((place for place in places if place not in questions.values()), None)


def _check_sheet(table: Spreadsheet, row: Row, typed: str, issued: Issue, secret: str) -> None:
    """Answers marked against another sheet would get a low mark, and no sign of why."""
    if not typed or (code := Code.find(plain(typed))) == issued.code:
        return
    if code is None:
        cause = "it is not a sheet's code; copy it from the top of the paper"
    elif not code.fits(secret):
        cause = "it is mistyped, or was issued under another course secret"
    elif code.seed == issued.code.seed:
        cause = "the questions were changed after it was issued"
    else:
        cause = "it was issued to another student, or for another assignment"
    raise table.error(row, f"`sheet` is not the sheet of `{issued.opening.student}`: {cause}.")
