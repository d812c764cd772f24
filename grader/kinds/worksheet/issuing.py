"""Writes worksheets into folders."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.kinds.worksheet.answer_file import is_blank
from grader.kinds.worksheet.documents import key_html, worksheet_html, worksheet_json
from grader.kinds.worksheet.first_line import CODE, PRACTICE, VERSION, VERSIONS, Code
from grader.kinds.worksheet.parsing import plain
from grader.kinds.worksheet.settings import SheetSpec
from grader.kinds.worksheet.sheet import Issue, issue, label_of
from grader.storage import write_atomically
from grader.text import read_text

SHOWN_CODE = re.compile(rf"<code>({CODE.pattern})</code>".encode())


@dataclass(frozen=True)
class Recipient:
    student: str
    name: str
    folder: Path
    key: Path | None
    """Where the worked solutions go, if they are wanted."""


def issues_for(
    spec: SheetSpec, secret: str, recipients: list[Recipient], earlier: Iterable[Path]
) -> list[tuple[Recipient, Issue]]:
    """Each recipient's sheet. One that is among the `earlier` files is issued again in its own version.

    Refuses to add to sheets that another secret made. Their codes show that, and do not give it away.
    """
    codes = {path: _codes_in(path) for path in earlier if path.is_file()}
    # Students and markers edit the other files, so those count only where the pages are gone.
    pages = {path: found for path, found in codes.items() if found and path.suffix == ".html"}
    for path, found in (pages or codes).items():
        if found and not any(code.version_under(secret) or code.version_under(PRACTICE) for code in found):
            raise InputError(
                f"{path}: was issued under another course secret, so nothing was written. Give that secret, "
                "by --secret or TRACEMARK_SECRET, or choose another --out."
            )
    labels = {code.label for found in codes.values() for code in found}

    def version_of(student: str) -> int:
        return next((each for each in VERSIONS if label_of(spec, secret, student, each) in labels), VERSION)

    return [(each, issue(spec, secret, each.student, version_of(each.student))) for each in recipients]


def _codes_in(path: Path) -> list[Code]:
    if path.suffix == ".html":
        text = " ".join(found[1].decode() for found in SHOWN_CODE.finditer(path.read_bytes()))
    else:
        text = read_text(path).lower()
    return [Code(*parts) for parts in CODE.findall(text)]


def write_worksheets(spec: SheetSpec, issues: list[tuple[Recipient, Issue]], practice: bool) -> list[Path]:
    """Returns the answer files that were left alone because someone has started on them."""
    kept = [path for each, issued in issues if _is_begun(path := each.folder / spec.file, issued)]
    for recipient, issued in issues:
        page = worksheet_html(issued, spec, recipient.name, practice=practice)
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
