"""Tells a student whether their answers can be read. It needs no secret and gives no marks away."""

from grader.assignment.settings import Assignment
from grader.questions.answer_file import complaint, read_answers, text_of
from grader.questions.blueprint import blueprint_of
from grader.questions.first_line import Code, Opening
from grader.questions.sheet import sheet_from
from grader.questions.typed import Unreadable
from grader.submission import Submission

DAMAGED = (
    "The first line is missing or damaged, or is from another assignment or another version of this one. "
    "Copy it from the blank {file} that came with your worksheet."
)


def problems(assignment: Assignment, submission: Submission) -> list[str]:
    blueprint = blueprint_of(assignment)
    if blueprint.file not in submission.files:
        return [submission.refusal or f"There is no {blueprint.file}."]
    try:
        text = text_of(submission.files[blueprint.file])
    except Unreadable as error:
        return [f"{blueprint.file} {error}"]
    code = Code.find(text)
    sheet = code and sheet_from(blueprint, code.seed)
    if code and sheet and sheet.digest == code.digest:
        read, intact = sheet.read(text), Opening.find(text) is not None
    else:  # without the questions, only the lines can be checked
        read, intact = read_answers(text, {task.id: str.lower for task in assignment.tasks}), False
    return [
        *([] if intact else [DAMAGED.format(file=blueprint.file)]),
        *read.strays,
        *(complaint(task, answer) for task, answer in read.answers.items() if answer.problem),
        *(f"`{task.id}` is not answered." for task in assignment.tasks if task.id not in read.answers),
    ]
