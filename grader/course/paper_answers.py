"""Answers given on paper, typed into one table with a row for each student."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.intake.names import safe_ids
from grader.course.tables import Row, Spreadsheet, as_number, as_text, read_table, title_key
from grader.errors import InputError
from grader.kinds.worksheet.first_line import UNCONFIRMED, VERSION, VERSIONS, Code, folded
from grader.kinds.worksheet.identity import fitted
from grader.kinds.worksheet.parsing import plain, quoted
from grader.kinds.worksheet.settings import SheetSpec
from grader.kinds.worksheet.sheet import Issue, is_fixed, issue, label_of
from grader.storage import write_atomically
from grader.text import first_few

OWN_COLUMNS = ("student", "name", "sheet", "format")
MOST_NAMED = 10
MOST_ZEROS_LOST = 3
"""Or as many as make an id as long as the longest in the table."""
DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}( [\d:]+)?|\d{1,2}[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}-\d{1,2}")


@dataclass(frozen=True)
class Paper:
    """A row that has answers."""

    row: Row
    student: str
    code: str
    answers: dict[str, str]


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
    papers, blank = _papers(table, spec)
    _check_once_each(table, papers, [paper.student for paper in papers])
    sheets = _sheets(table, spec, secret, papers)
    _check_once_each(table, papers, [issued.opening.student for issued, _ in sheets])
    files: dict[str, str] = {}
    for paper, (issued, is_certain) in zip(papers, sheets, strict=True):
        student, line = issued.opening.student, paper.row.line
        answers = _as_written(table, paper, issued)
        files[student] = issued.answers_file(
            answers, "" if is_certain else f"# {issued.opening} {UNCONFIRMED}"
        )
        for complaint in _complaints(issued, answers):
            warn(f"{path}, line {line}: {complaint}")
    present = set(map(folded, files))
    if absent := [student for student in blank if student and folded(student) not in present]:
        warn(f"{path}: no answers for {first_few(absent, MOST_NAMED)}, so nothing counts as handed in.")
    for student, name in safe_ids(files).items():
        write_atomically(folder / name / spec.file, files[student])


def _papers(table: Spreadsheet, spec: SheetSpec) -> tuple[list[Paper], list[str]]:
    """The rows that have answers, and the students of the others."""
    columns = _question_columns(table, spec)
    own = {title: _own_column(table, title, columns) for title in OWN_COLUMNS}
    papers, blank = [], []
    for row in table.rows:
        [student] = table.ids(row, [own["student"]])
        answers = {task: " ".join(row.text(column).split()) for task, column in columns.items()}
        if not any(answers.values()):
            blank.append(student)
            continue
        if not student:
            raise table.error(row, "these answers have no student.")
        table.check(row, own["format"])
        papers.append(Paper(row, student, row.text(own["sheet"]), answers))
    if not papers:
        raise InputError(f"{table.path}: no answers have been entered.")
    return papers, blank


def _check_once_each(table: Spreadsheet, papers: list[Paper], students: list[str]) -> None:
    lines: dict[str, int] = {}
    for paper, student in zip(papers, students, strict=True):
        if (first := lines.setdefault(folded(student), paper.row.line)) != paper.row.line:
            raise table.error(paper.row, f"`{student}` is also on line {first}; keep one row.")


def _sheets(
    table: Spreadsheet, spec: SheetSpec, secret: str, papers: list[Paper]
) -> list[tuple[Issue, bool]]:
    """Each paper's sheet, and whether that is certain. A wrong sheet would give a low mark."""
    longest = max(len(paper.student) for paper in papers)
    found = []
    for paper in papers:
        ids = _spellings(paper.student, longest)
        found.append(
            _by_code(table, spec, secret, paper, ids) if paper.code else _by_answers(spec, secret, paper, ids)
        )
    versions = Counter(issued.opening.version for issued in found if issued)
    version = max(versions, key=versions.__getitem__, default=VERSION)
    # One paper can fit by luck, even under another secret. Half of the class cannot.
    is_our_class = any(paper.code for paper in papers) or 2 * versions.total() >= len(papers)
    are_alike = is_fixed(spec) or (is_our_class and not spec.settings.personal)
    return [
        (
            issued or issue(spec, secret, paper.student, version),
            are_alike or (is_our_class and issued is not None),
        )
        for paper, issued in zip(papers, found, strict=True)
    ]


def _spellings(student: str, longest: int) -> list[str]:
    """The id, and what it may have been before a spreadsheet took it for a number."""
    most = max(longest - len(student), MOST_ZEROS_LOST) if student.isdecimal() else 0
    return ["0" * zeros + student for zeros in range(most + 1)]


def _by_code(table: Spreadsheet, spec: SheetSpec, secret: str, paper: Paper, ids: list[str]) -> Issue:
    if (code := Code.find(plain(paper.code))) is None:
        cause = "it is not a sheet's code; copy it from the top of the paper"
    elif not (version := code.version_under(secret)):
        cause = "it is mistyped, or was issued under another course secret"
    elif not (owners := [each for each in ids if label_of(spec, secret, each, version) == code.label]):
        cause = "it was issued to another student, or for another assignment"
    elif (issued := issue(spec, secret, owners[0], version)).code != code:
        cause = "the questions were changed after it was issued"
    else:
        return issued
    raise table.error(paper.row, f"`sheet` is not the sheet of `{paper.student}`: {cause}.")


def _by_answers(spec: SheetSpec, secret: str, paper: Paper, ids: list[str]) -> Issue | None:
    issues = [issue(spec, secret, student, version) for student in ids for version in VERSIONS]
    return fitted(issues, plain(issues[0].answers_file(paper.answers)))


def _as_written(table: Spreadsheet, paper: Paper, issued: Issue) -> dict[str, str]:
    """The answers, with each number that a spreadsheet spelt in its own way, as `1.2E+01`, put back."""
    answers = dict(paper.answers)
    for task, answer in issued.sheet.read(plain(issued.answers_file(answers))).answers.items():
        if not answer.problem:
            continue
        if DATE.fullmatch(cell := answers[task]):
            problem = f"a spreadsheet has made a date of `{task}`: {quoted(cell)}"
            raise table.error(paper.row, f"{problem}. Format the cell as text, and type it again.")
        is_ambiguous = "," in cell and (table.separator == "," or re.search(r",\d{3}$", cell))
        if not is_ambiguous and (number := as_number(cell)) is not None:
            answers[task] = f"{number:.10f}".rstrip("0").rstrip(".")
    return answers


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
