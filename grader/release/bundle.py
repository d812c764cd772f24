"""A judge that stands alone: part of the grader, and a plan with no solution in it."""

import io
import json
import pickle
import sys
from dataclasses import replace
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import PurePath
from types import FunctionType
from typing import Any

from packaging.requirements import Requirement

from grader.assignment.settings import Assignment, Task
from grader.assignment.solutions import Files
from grader.errors import AssignmentError
from grader.grading.answer_key import Key
from grader.grading.marker import Plan
from grader.grading.planning import make_plan
from grader.kinds.registry import explainer_of, kind_of
from grader.release.student import stored
from grader.release.vendoring import grader_files, searchlab_files
from grader.version import __version__

PROTOCOL = 5
"""Read by every Python from 3.8."""
STARTED_BY_NAME = ("grader.sandbox.inside.boot", "grader.sandbox.inside.server")
NEEDED = ("charset-normalizer", "jinja2", "packaging", "pydantic", "pytest", "pytest-timeout")


def public_tasks(assignment: Assignment) -> list[Task]:
    public = [cases for cases in assignment.cases if not cases.hidden]
    return [task for task in assignment.tasks if any(task.id in (each.tasks or [task.id]) for each in public)]


def public_plan(assignment: Assignment) -> Plan:
    if not (tasks := public_tasks(assignment)):
        raise AssignmentError(f"{assignment.source}: every case is hidden; add a public one to release.")
    ids = {task.id for task in tasks}
    cases = [
        each.model_copy(update={"tasks": [task for task in each.tasks if task in ids]})
        for each in assignment.cases
        if not each.tasks or ids.intersection(each.tasks)
    ]
    return make_plan(assignment.model_copy(update={"tasks": tasks, "cases": cases}), None)


def bundle(plan: Plan, entry: str) -> Files:
    """The files of a judge that stands alone. `entry` is the module that will be run."""
    kinds = [kind_of(task, plan.assignment) for task in plan.assignment.tasks]
    pickler = _PortablePickler(plan.assignment)
    key = pickler.dumps(replace(plan.key, reference=""))
    modules = [entry, *STARTED_BY_NAME, *pickler.modules]
    modules += [type(part).__module__ for kind in kinds for part in (kind, explainer_of(kind))]
    modules += [f"grader.sandbox.inside.harnesses.{kind.harness}" for kind in kinds]
    settings = {
        "format": stored.FORMAT,
        "tracemark": __version__,
        "digest": plan.digest,
        "settings": _settings(plan.assignment, plan.key),
    }
    return {
        **grader_files(modules),
        **searchlab_files(),
        stored.SETTINGS: json.dumps(settings, indent=1).encode() + b"\n",
        stored.KEY: key,
    }


def _settings(assignment: Assignment, key: Key) -> dict[str, Any]:
    """Only what judging reads. Case sets, paths and the names of hidden checks stay behind."""
    kept = {"format", "name", "title", "file", "packages", "conventions", "limits", "tasks"}
    settings: dict[str, Any] = assignment.model_dump(mode="json", include=kept) | {"check_titles": {}}
    for task, table in zip(assignment.tasks, settings["tasks"], strict=True):
        weights = key.tasks[task.id].weights
        table |= {"checks": dict(weights), "options": kind_of(task, assignment).released_options(weights)}
        settings["check_titles"] |= {
            name: title for name, title in assignment.check_titles.items() if name in weights
        }
    return settings


class _PortablePickler(pickle.Pickler):
    """Notes the modules that loading will need, and refuses what another machine could not load."""

    def __init__(self, assignment: Assignment) -> None:
        self._file, self._source = io.BytesIO(), assignment.source
        self.modules: set[str] = set()
        super().__init__(self._file, PROTOCOL)

    def dumps(self, key: Key) -> bytes:
        self.dump(key)
        return self._file.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType):
            known = value.__module__.partition(".")[0] in {"grader", "searchlab", *sys.stdlib_module_names}
            if not known or (isinstance(value, type) and issubclass(value, PurePath)):
                raise AssignmentError(
                    f"{self._source}: a case holds a `{value.__name__}`, which a release cannot carry; "
                    "use numbers, text and tuples."
                )
            self.modules.add(value.__module__)
        return NotImplemented


def requirements(assignment: Assignment) -> bytes:
    """The assignment's own packages are held to their major version, since the key was made with it."""
    ours = [line for line in requires("tracemark") or NEEDED if Requirement(line).name in NEEDED]
    packages = [*assignment.packages]
    packages += [name for task in assignment.tasks for name in kind_of(task, assignment).packages]
    theirs = [_held(name) for name in dict.fromkeys(packages) if name not in NEEDED]
    return "\n".join([*ours, *theirs, ""]).encode()


def _held(name: str) -> str:
    try:
        return f"{name}=={version(name).partition('.')[0]}.*"
    except PackageNotFoundError:
        return name
