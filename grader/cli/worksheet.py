"""`tracemark worksheet`."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.options import AssignmentName, Out, Secret
from grader.errors import InputError
from grader.text import listing, plural, printable

if TYPE_CHECKING:
    from grader.kinds.worksheet.issuing import Recipient
    from grader.kinds.worksheet.settings import SheetSpec
    from grader.kinds.worksheet.sheet import Issue

Student = Annotated[str | None, typer.Option("--student", metavar="ID", help="Write this student's sheet.")]
Roster = Annotated[
    Path | None, typer.Option("--roster", metavar="FILE", help="Write a folder for each student listed.")
]
Key = Annotated[bool, typer.Option("--key", help="Also write the worked solutions, for the instructor.")]
Practice = Annotated[bool, typer.Option("--practice", help="Use no secret, and let the page mark itself.")]
Print = Annotated[
    bool, typer.Option("--print", help="Write exams.html and keys.html to print, and answers.csv to fill in.")
]
LONGEST_ID = 200


def command(
    assignment: AssignmentName,
    out: Out,
    student: Student = None,
    roster: Roster = None,
    key: Key = False,
    practice: Practice = False,
    secret: Secret = None,
    on_paper: Print = False,
) -> None:
    """Write a student's questions: worksheet.html, worksheet.json and a blank answers.txt."""
    from grader.assignment.loading import load_assignment
    from grader.assignment.secret import find_secret
    from grader.course.systems.plain import KEYS
    from grader.kinds.worksheet.first_line import PRACTICE
    from grader.kinds.worksheet.issuing import Recipient, issues_for, write_worksheets
    from grader.kinds.worksheet.settings import sheet_spec

    spec = sheet_spec(load_assignment(assignment))
    if roster is not None and student is not None:
        raise InputError("Give --student or --roster, not both.")
    if practice and secret is not None:
        raise InputError("A practice sheet uses no secret; leave out --secret.")
    if practice and on_paper:
        raise InputError(
            "Give --practice or --print, not both. A practice sheet can be printed from its own page."
        )
    if roster is not None:
        recipients = _class(roster, out, key)
    else:
        recipients = [Recipient(_one(student, spec, practice), "", out, out / "key.html" if key else None)]
    earlier = [out / name for name in ("exams.html", "keys.html", "answers.csv", "key.html")]
    for name in ("worksheet.html", spec.file):
        earlier += [out / name, *(sorted(out.glob(f"*/{name}")) if roster else ())]
    earlier += sorted(out.glob(f"{KEYS}/*.html"))
    issues = issues_for(spec, PRACTICE if practice else find_secret(secret), recipients, earlier)
    if on_paper:
        print(printable(_printed(spec, [(issued, each.name) for each, issued in issues], out)))
        return
    kept = write_worksheets(spec, issues, practice)
    lines = [f"Kept {path}, which already has answers in it." for path in kept]
    if practice:
        lines += _given_away(spec)
    if roster is not None:
        lines.append(f"Wrote {plural(len(recipients), 'worksheet')} to {out}, each in its student's folder.")
    else:
        whose = f" of {student}" if student else ""
        lines.append(f"Wrote the worksheet{whose}. Open {out / 'worksheet.html'}")
    if key:
        lines.append(f"Keep the worked solutions from students: {out / (KEYS if roster else 'key.html')}")
    print(printable("\n".join(lines)))


def _printed(spec: "SheetSpec", named: list[tuple["Issue", str]], out: Path) -> str:
    """Writes the papers, their keys and the table for their answers, and says so."""
    from grader.course.paper_answers import blank_table
    from grader.kinds.worksheet.documents import papers_html
    from grader.storage import write_atomically

    exams, keys, answers = out / "exams.html", out / "keys.html", out / "answers.csv"
    write_atomically(exams, papers_html(named, spec))
    write_atomically(keys, papers_html(named, spec, keys=True))
    lines = [
        f"Wrote {plural(len(named), 'paper')}. Open and print {exams}",
        f"Keep the worked solutions from students: {keys}",
    ]
    table = blank_table(spec, named)
    if answers.exists() and answers.read_bytes() != table:
        lines.append(
            f"Kept {answers}, which may have answers in it. For a blank one, move it and run this again."
        )
    else:
        write_atomically(answers, table)
        lines.append(f"Type the answers into {answers}, and give that file to `tracemark grade`.")
    return "\n".join(lines)


def _one(student: str | None, spec: "SheetSpec", practice: bool) -> str:
    if student is None and practice:
        return f"practice-{secrets.token_hex(3)}"
    if student is None and not spec.settings.personal:
        return "class"
    if student is None:
        raise InputError(
            "Say whose worksheet to write, with --student ID or --roster FILE, or give --practice."
        )
    return _checked(student.strip(), "--student")


def _checked(student: str, where: str) -> str:
    if not 0 < len(student) <= LONGEST_ID or printable(student) != student or "\n" in student:
        raise InputError(f"{where}: an id is 1 to {LONGEST_ID} characters on one line, not {student[:60]!r}.")
    return student


def _class(roster: Path, out: Path, key: bool) -> list["Recipient"]:
    from grader.course.intake.names import safe_ids
    from grader.course.roster import read_roster
    from grader.course.systems.plain import KEYS
    from grader.kinds.worksheet.first_line import folded
    from grader.kinds.worksheet.issuing import Recipient

    names = {_checked(entry.student, str(roster)): entry.name for entry in read_roster(roster).entries}
    seen: dict[str, str] = {}
    for student in names:
        if (other := seen.setdefault(folded(student), student)) != student:
            raise InputError(f"{roster}: `{other}` and `{student}` differ only in case; change one.")
    return [
        Recipient(student, names[student], out / folder, out / KEYS / f"{folder}.html" if key else None)
        for student, folder in safe_ids(names).items()
    ]


def _given_away(spec: "SheetSpec") -> list[str]:
    fixed = [f"`{slot.task.id}`" for group in spec.groups if group[0].options.by_hand for slot in group]
    warning = f"Written by hand, so the practice sheet gives away the real answer: {listing(fixed)}."
    return [warning] if fixed else []
