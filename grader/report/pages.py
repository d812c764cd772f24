"""The template environment that every page shares. A page is one file, and loads nothing."""

import base64
import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.report.source import highlighted
from grader.results import Result, Status, TaskResult, status_of
from grader.text import number, plural, printable

HERE = Path(__file__).parent
CODE = re.compile(r"`([^`\n]+)`")


@cache
def environment(*folders: Path) -> Environment:
    """Finds the report's templates, then those in `folders`, which may extend `page.html.j2`."""
    made = Environment(
        loader=FileSystemLoader([HERE / "templates", *folders]),
        autoescape=True,
        auto_reload=False,
        finalize=_shown,
        lstrip_blocks=True,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    made.filters.update(
        prose=prose, points=points, number=number, plural=plural, signed=signed, csp_hash=_csp_hash
    )
    made.globals.update(asset=asset, highlighted=highlighted)
    return made


def macros(template: str) -> ModuleType:
    """A template's macros, as functions that return markup."""
    return cast(ModuleType, environment().get_template(template).module)


@cache
def asset(name: str | Path) -> Markup:
    """One of the report's style sheets or scripts, or another by its full path, ready to inline."""
    return Markup((HERE / "assets" / name).read_text(encoding="utf-8"))


def prose(text: str) -> Markup:
    """Plain text in which `backticks` mark code."""
    return Markup(CODE.sub(r"<code>\1</code>", str(escape(printable(text)))))


def points(score: float | None) -> str:
    return "–" if score is None else number(round(score, 2))


def signed(points: float) -> str:
    return f"{'−' if points < 0 else '+'}{number(abs(round(points, 2)))}"


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


@lru_cache(maxsize=16)
def _csp_hash(source: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'")


class Shown(NamedTuple):
    sign: str
    word: str


STATUSES: dict[Status, Shown] = {
    "passed": Shown("✓", "passed"),
    "partial": Shown("◐", "partly right"),
    "failed": Shown("✗", "failed"),
    "missing": Shown("○", "not attempted"),
    "pending": Shown("…", "to be marked by hand"),
    "error": Shown("!", "not marked"),
}


def final_tasks(result: Result) -> list[TaskResult]:
    """The tasks with the marks that the instructor set, so that the pages agree with the gradebook."""
    tasks = list(result.tasks)
    for override in result.overrides:
        for index, task in enumerate(tasks):
            if task.id == override.task:
                status = status_of(override.score, task.max_score)
                tasks[index] = task.model_copy(update={"score": override.score, "status": status})
    return tasks
