"""Writes worksheets into folders."""

from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.kinds.worksheet.answer_file import is_blank
from grader.kinds.worksheet.documents import key_html, worksheet_html, worksheet_json
from grader.kinds.worksheet.first_line import PRACTICE, Code
from grader.kinds.worksheet.parsing import plain
from grader.kinds.worksheet.settings import SheetSpec
from grader.kinds.worksheet.sheet import Issue, issue
from grader.storage import write_atomically
from grader.text import read_text


@dataclass(frozen=True)
class Recipient:
    student: str
    name: str
    folder: Path
    key: Path | None
    """Where the worked solutions go, if they are wanted."""


def write_worksheets(spec: SheetSpec, secret: str, recipients: list[Recipient]) -> list[Path]:
    """Returns the answer files that were left alone because someone has started on them."""
    issues = [(recipient, issue(spec, secret, recipient.student)) for recipient in recipients]
    kept = [path for each, issued in issues if _is_begun(path := each.folder / spec.file, issued)]
    for recipient, issued in issues:
        page = worksheet_html(issued, spec, recipient.name, practice=secret == PRACTICE)
        write_atomically(recipient.folder / "worksheet.html", page)
        write_atomically(recipient.folder / "worksheet.json", worksheet_json(issued, spec))
        if (answers := recipient.folder / spec.file) not in kept:
            write_atomically(answers, issued.answers_file({}))
        if recipient.key:
            write_atomically(recipient.key, key_html(issued, spec, recipient.name))
    return kept


def _is_begun(path: Path, issued: Issue) -> bool:
    if not path.is_file():
        return False
    text = plain(read_text(path))
    if is_blank(text.encode()):
        return False
    if Code.find(text) != issued.code:
        raise InputError(f"{path}: holds answers to another worksheet; move it, or choose another --out.")
    return True
