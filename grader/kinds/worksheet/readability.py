"""Tells a student whether their answers can be read. It needs no secret and gives no marks away."""

from grader.assignment.settings import Assignment
from grader.kinds.worksheet.answer_file import complaint, read_answers, text_of
from grader.kinds.worksheet.first_line import Code, Heading
from grader.kinds.worksheet.parsing import Unreadable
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
    code = Code.find(text)
    sheet = code and sheet_from(spec, code.seed)
    if code and sheet and sheet.digest == code.digest:
        read, intact = sheet.read(text), Heading.find(text) is not None
        complaints = [
            f"Line {read.answers[task].line}: {said}" for task, said in sheet.complaints(read).items()
        ]
    else:  # without the questions, only the lines can be checked
        prose = [task.id for task in assignment.questions if task.is_by_hand]
        read, intact = read_answers(text, {task.id: str.lower for task in assignment.questions}, prose), False
        complaints = [complaint(task, answer) for task, answer in read.answers.items() if answer.problem]
    return [
        *([] if intact else [DAMAGED.format(file=spec.file)]),
        *read.strays,
        *complaints,
        *(f"`{task.id}` is not answered." for task in assignment.questions if task.id not in read.answers),
    ]
