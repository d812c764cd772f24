"""Reads an .xlsx workbook as its cells are shown, which is what saving it as CSV would give."""

import re
import warnings
import zipfile
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

from grader.errors import InputError

MOST_UNPACKED_MB = 50
MOST_CELLS = 2_000_000
DIGITS = re.compile(r"(\+?)([#,]*)(0*)(?:\.([0#]+))?(%?)")
"""A number's format, without its colours, padding and words: `0.00`, `000`, `#,##0`, `0%`, `+0`."""
DECORATION = re.compile(r'"[^"]*"|\[[^\]]*\]|[_*].|[\\ ]')


def sheets_of(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each sheet that holds anything, by the sheet's name."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(each.file_size for each in archive.infolist())
        if size > MOST_UNPACKED_MB * 2**20:
            raise ValueError(f"it unpacks to more than the limit of {MOST_UNPACKED_MB} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which do not matter here
            values, formulas = (openpyxl.load_workbook(path, data_only=wanted) for wanted in (True, False))
        sheets = {sheet.title: _rows(sheet, formulas[sheet.title]) for sheet in values.worksheets}
    except Exception as error:  # a damaged workbook can fail in any way
        raise InputError(f"{path}: this workbook cannot be read ({error}); save it as CSV.") from error
    return {name: rows for name, rows in sheets.items() if any(map(any, rows))}


def _rows(sheet: Any, formulas: Any) -> list[list[str]]:
    if sheet.max_row * sheet.max_column > MOST_CELLS:
        raise ValueError(f"`{sheet.title}` has more than the limit of {MOST_CELLS:,} cells")
    rows = [
        [_shown(cell, written) for cell, written in zip(*pair, strict=True)]
        for pair in zip(sheet.iter_rows(), formulas.iter_rows(), strict=True)
    ]
    for merged in sheet.merged_cells.ranges:  # such a cell is shown beside each of its rows
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return rows


def _shown(cell: Any, written: Any) -> str:
    value = cell.value
    if value is None:  # a formula that was never worked out must not pass for an empty cell
        return str(written.value) if written.data_type == "f" and cell.data_type != "str" else ""
    if isinstance(value, datetime):
        is_day = value.time() == time() and "h" not in cell.number_format.lower()
        return str(value.date() if is_day else value)
    if type(value) in (int, float):
        return _number(Decimal(f"{value:.15g}"), cell.number_format)
    return str(value)


def _number(value: Decimal, number_format: str) -> str:
    found = DIGITS.fullmatch(DECORATION.sub("", number_format.split(";")[0]))
    if not found or not (found[2] or found[3] or found[4]):
        return f"{value * 100:f}%" if "%" in number_format else f"{value:f}"
    plus, _, whole, decimals, percent = found.groups("")
    size = abs(value * 100 if percent else value).quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP)
    sign = "-" if value < 0 else plus
    return f"{sign}{size.normalize():f}".zfill(len(sign + whole)) + percent
