"""Single cells of a spreadsheet."""

import re

FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
PLAIN_NUMBER = re.compile(r"-?(\d+([.,]\d*)?|[.,]\d+)")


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
    cell = cell.strip()
    return float(cell.replace(",", ".")) if PLAIN_NUMBER.fullmatch(cell) else None
