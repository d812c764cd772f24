"""Single cells of a spreadsheet."""

import re
import unicodedata

FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
PLAIN_NUMBER = re.compile(r"-?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")


def as_text(value: str) -> str:
    """With an apostrophe in front where a spreadsheet would take it for a formula."""
    return f"'{value}" if FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    """Without the marks that keep a cell text: the apostrophe of `as_text` or `'007`, and `="007"`."""
    if quoted := re.fullmatch(r'="([^"]*)"', cell):
        return quoted[1]
    return cell[1:] if cell[:1] == "'" and (FORMULA.match(cell[1:]) or cell[1:].isdigit()) else cell


def as_number(cell: str) -> float | None:
    """With either decimal mark. None for anything else."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    return float(cell.replace(",", ".")) if PLAIN_NUMBER.fullmatch(cell) else None


def as_grouped_number(cell: str, decimal_mark: str) -> float | None:
    """One that may have thousands separators. `decimal_mark` settles what 1,000 is."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    grouped = re.fullmatch(r"[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*((?!\1)[.,]\d+)?", cell)
    is_grouped = grouped and (grouped[2] or grouped[1] != decimal_mark)
    return as_number(cell.replace(grouped[1], "") if grouped and is_grouped else cell)
