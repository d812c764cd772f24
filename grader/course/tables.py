"""CSV files as people and spreadsheets save them. Every cell stays text, and a table can be written back."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course.workbooks import sheets_of
from grader.errors import InputError
from grader.text import read_text

SEPARATORS = ",;\t|"
MOST_ROWS_ABOVE_HEADER = 20
MOST_IN_A_CELL = 20 * 2**20
"""As much as a file may hold: Moodle puts a student's whole online text in one cell."""
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """As they are in the file, and at least as many as the header has."""

    def text(self, column: int | None) -> str:
        cell = "" if column is None else self.cells[column].replace("\xa0", " ").strip()
        return unicodedata.normalize("NFC", unguarded(cell))


@dataclass(frozen=True)
class Spreadsheet:
    path: Path
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    separator: str

    def column(self, *titles: str) -> int | None:
        """The place of the first of these titles that the table has."""
        for title in titles:
            if not (places := self._places.get(title_key(title))):
                continue
            first, *others = places
            if any(row.text(other) != row.text(first) for other in others for row in self.rows):
                raise InputError(f"{self.path}: two columns are headed `{self.header[first]}`; rename one.")
            return first
        return None

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, title in enumerate(self.header):
            places.setdefault(title_key(title), []).append(place)
        return places

    @cached_property
    def decimal_mark(self) -> str:
        """The one that the table's own numbers have, or else the one that goes with its separator."""
        for row in self.rows:
            for cell in row.cells:
                if found := re.fullmatch(r"\d+([.,])(\d\d?|\d{4,})", cell.strip()):
                    return found[1]
        return "," if self.separator == ";" else "."

    def check(self, row: Row, format_column: int | None, latest: int = 1) -> None:
        """Refuses a row that is wider than the header, or that is of a format after the `latest`."""
        if any(cell.strip() for cell in row.cells[len(self.header) :]):
            raise self.error(row, f"too many cells; put quotes round one that holds `{self.separator}`.")
        if (version := row.text(format_column)) and as_number(version) not in range(1, latest + 1):
            raise self.error(row, f"`format` is {version}, and this Tracemark reads format {latest}.")

    def ids(self, row: Row, columns: Iterable[int | None]) -> list[str]:
        """The ids in these columns, without a spreadsheet's `.0`. The first must not have been rounded."""
        ids = [re.sub(r"^(\d+)\.0$", r"\1", row.text(column)) for column in columns]
        if re.fullmatch(r"\d[.,]\d+E\+\d+", first := next(filter(None, ids), "")):
            raise self.error(row, f"a spreadsheet has rounded the id to {first}; export it again.")
        return ids

    def error(self, row: Row, problem: str) -> InputError:
        return InputError(f"{self.path}, line {row.line}: {problem}")


def title_key(title: str) -> str:
    """A column's title without case or punctuation.

    `Student ID`, `student_id` and `StudentId` are one title.
    """
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFC", title).casefold())


def read_table(
    path: Path, is_header: Callable[[Sequence[str]], bool], expected: str, is_whole: bool = False
) -> Spreadsheet:
    """Reads a CSV file, or the first sheet of an .xlsx workbook.

    `is_header` knows the header by its cells, so a title may stand above it. `expected` describes it.
    With `is_whole`, a workbook that has more on other sheets is refused.
    """
    text = re.sub(r'\A"?sep=.{1,3}\n', "\n", _text_of(path, is_whole), flags=re.IGNORECASE)
    headers = [(found, each) for each in SEPARATORS if (found := _header(path, text, each, is_header))]
    if not headers:
        raise InputError(
            f"{path}: {'no header row was found' if text.strip() else 'it is empty'}; {expected}."
        )
    header, separator = max(headers, key=lambda pair: (sum(map(bool, pair[0].cells)), len(pair[0].cells)))
    width = len(header.cells)
    rows = [
        Row(row.line, row.cells + ("",) * (width - len(row.cells)))
        for row in _rows(path, text, separator, strict=True)
        if row.line > header.line and row.cells != header.cells
    ]
    return Spreadsheet(path, header.cells, tuple(rows), separator)


def _text_of(path: Path, is_whole: bool) -> str:
    if not _head(path).startswith(WORKBOOK_MARKS):
        return read_text(path)
    if path.suffix.lower() != ".xlsx":
        raise InputError(
            f"{path}: this is a workbook or an archive, not a CSV file; save it as CSV or .xlsx."
        )
    sheets = sheets_of(path)
    if is_whole and len(sheets) > 1:
        raise InputError(
            f"{path}: only its first sheet would be read, not `{list(sheets)[1]}`; keep one sheet."
        )
    return csv_text(next(iter(sheets.values()), []))


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""  # a pipe can be read only once
    with path.open("rb") as file:
        return file.read(4)


def _header(path: Path, text: str, separator: str, is_header: Callable[[Sequence[str]], bool]) -> Row | None:
    """A title such as `Students` can pass for a header, so a wider one just below it wins."""
    rows = zip(range(MOST_ROWS_ABOVE_HEADER), _rows(path, text[:100_000], separator), strict=False)
    headers = [row for _, row in rows if is_header(row.cells)]
    return next((row for row in headers if sum(map(bool, row.cells)) > 1), headers[0] if headers else None)


def _rows(path: Path, text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    """The rows that are not blank. `strict` refuses an open quotation, which swallows the rows below."""
    end = "\0end of table\0"
    lines = io.StringIO(f"{text}\n{end}" if strict else text)
    csv.field_size_limit(max(csv.field_size_limit(), MOST_IN_A_CELL))
    reader = csv.reader(lines, delimiter=separator)
    line = 1
    try:
        for cells in reader:
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                raise InputError(f"{path}, line {line}: a quotation mark is opened and never closed.")
            if any(cell.strip() for cell in cells) and not cells[0].startswith("```"):
                yield Row(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}; is a quotation mark left open?") from error


def encoded(table: Spreadsheet, rows: Sequence[Sequence[str]]) -> bytes:
    """The table with other rows, in its own separator, and in UTF-8 unless it came as UTF-16."""
    text = io.StringIO()
    csv.writer(text, delimiter=table.separator).writerows([table.header, *rows])
    head = _head(table.path)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le")
    return text.getvalue().encode("utf-8-sig" if head.startswith(codecs.BOM_UTF8) else "utf-8")


FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
PLAIN_NUMBER = re.compile(r"-?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")


def as_text(value: str) -> str:
    """The text with an apostrophe in front where a spreadsheet would take it for a formula."""
    return f"'{value}" if FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    """The cell without the marks that keep it text: the apostrophe of `as_text` or `'007`, and `="007"`."""
    if quoted := re.fullmatch(r'="([^"]*)"', cell):
        return quoted[1]
    return cell[1:] if cell[:1] == "'" and (FORMULA.match(cell[1:]) or cell[1:].isdigit()) else cell


def as_number(cell: str) -> float | None:
    """The number in a cell, with either decimal mark. None for anything else."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    return float(cell.replace(",", ".")) if PLAIN_NUMBER.fullmatch(cell) else None


def as_grouped_number(cell: str, decimal_mark: str) -> float | None:
    """One that may have thousands separators. `decimal_mark` settles what 1,000 is."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    grouped = re.fullmatch(r"[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*((?!\1)[.,]\d+)?", cell)
    is_grouped = grouped and (grouped[2] or grouped[1] != decimal_mark)
    return as_number(cell.replace(grouped[1], "") if grouped and is_grouped else cell)
