"""Tells a student whether their answers can be read. It needs no secret and gives no marks away.

Only the secret gives a sheet's own questions. So the answers are read against a stand-in, which has the same
names and sizes and other figures.
"""

from functools import partial
from typing import Any

from grader.assignment.settings import Assignment
from grader.kinds.worksheet.answer_file import Reader, read_answers, text_of
from grader.kinds.worksheet.first_line import PRACTICE, Code, Heading, seed_for
from grader.kinds.worksheet.parsing import Misfit, Unreadable
from grader.kinds.worksheet.settings import sheet_spec
from grader.kinds.worksheet.sheet import sheet_from
from grader.submission import Submission

DAMAGED = (
    "The first line is missing or damaged, or is from another assignment or another version of this one. "
    "Copy it from the blank {file} that came with your worksheet."
)


def problems(assignment: Assignment, submission: Submission) -> list[str]:
    spec = sheet_spec(assignment)
    if spec.file not in submission.files:
        return [submission.refusal or f"There is no {spec.file}."]
    try:
        text = text_of(submission.files[spec.file])
    except Unreadable as error:
        return [f"{spec.file} {error}"]
    code, opening = Code.find(text), Heading.find(text)
    sheet = sheet_from(
        spec, seed_for(PRACTICE, code.label if code else "", opening.version if opening else 1)
    )
    is_own = code is not None and sheet.digest == code.digest  # a practice sheet, or one of version 1
    intact = is_own
    if code and opening and opening.version > 1:
        intact = opening.assignment.lower() == assignment.name.lower()
    drawn = {
        slot.task.id for group in spec.groups if not (is_own or group[0].options.by_hand) for slot in group
    }
    readers: dict[str, Reader] = {
        task: partial(_on_any_figure, question.read) if task in drawn else question.read
        for task, question in sheet.questions.items()
    }
    read = read_answers(text, readers, [task.id for task in assignment.questions if task.is_by_hand])
    complaints = [f"Line {read.answers[task].line}: {said}" for task, said in sheet.complaints(read).items()]
    return [
        *([] if intact and opening else [DAMAGED.format(file=spec.file)]),
        *read.strays,
        *complaints,
        *(f"`{task.id}` is not answered." for task in assignment.questions if task.id not in read.answers),
    ]


def _on_any_figure(read: Reader, text: str) -> Any:
    try:
        return read(text)
    except Misfit:
        return text.lower()
