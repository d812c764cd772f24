"""The files of one worksheet: the page, its data and the instructor's key."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from grader.assignment.settings import Task
from grader.kinds.worksheet.question import Question
from grader.kinds.worksheet.settings import SheetSpec
from grader.kinds.worksheet.sheet import Issue
from grader.report.drawing import scene_html
from grader.report.pages import environment
from grader.scenes import BoardPicture, GraphPicture, Scene, TreePicture

TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class PrintedQuestion:
    task: Task
    question: Question[Any]
    script_data: dict[str, Any]
    repeats_figure: bool
    """On paper, a figure that is not written on need not be drawn twice running."""


def worksheet_json(issued: Issue, spec: SheetSpec) -> str:
    questions = [
        {"id": task.id, "type": task.options["type"], **_described(issued.sheet.questions[task.id])}
        for task in spec.assignment.tasks
    ]
    return json.dumps({"format": 1, "questions": questions}, indent=1) + "\n"


def _described(question: Question[Any]) -> dict[str, Any]:
    words = {"prompt": question.prompt(), "write": question.answer_format}
    return (words if question.needs_prompt else {}) | question.givens()


def worksheet_html(issued: Issue, spec: SheetSpec, name: str = "", *, practice: bool = False) -> str:
    return _rendered("worksheet.html.j2", issued, spec, name, practice=practice)


def key_html(issued: Issue, spec: SheetSpec, name: str = "") -> str:
    return _rendered("key.html.j2", issued, spec, name, practice=False)


def _rendered(template: str, issued: Issue, spec: SheetSpec, name: str, *, practice: bool) -> str:
    items: list[PrintedQuestion] = []
    for task in spec.assignment.tasks:
        question = issued.sheet.questions[task.id]
        repeats = bool(items) and items[-1].question.pictures() == question.pictures()
        is_written_on = question.entry().mode == "arcs" or (
            repeats and items[-1].question.entry().mode == "arcs"
        )
        items.append(
            PrintedQuestion(task, question, _script_data(question, practice), repeats and not is_written_on)
        )
    return (
        environment(TEMPLATES)
        .get_template(template)
        .render(
            spec=spec,
            assignment=spec.assignment,
            issued=issued,
            name=name,
            items=items,
            practice=practice,
            here=TEMPLATES,
            scene_html=scene_html,
        )
    )


def _script_data(question: Question[Any], practice: bool) -> dict[str, Any]:
    picture = question.pictures()[0]
    data = asdict(question.entry()) | {"labels": _labels(picture)}
    if isinstance(picture, TreePicture):
        data["tree"] = [node.model_dump() for node in picture.nodes]
    return data | {"check": question.self_check()} if practice else data


def _labels(picture: Scene) -> list[str | None]:
    """The name of each `data-node` in the drawing."""
    match picture:
        case TreePicture():
            return [node.name for node in picture.nodes]
        case GraphPicture():
            return list(picture.names)
        case BoardPicture():
            return [label for row in picture.cells for label in row]
    return []
