"""Reads what a task's `interface` implies: its kind, its algorithm, its adapter's source and stand-ins."""

import re
from pathlib import Path
from typing import Any

from grader.assignment.course_code import functions_in, needed_code
from grader.assignment.places import Place
from grader.assignment.settings import MANUAL, QUESTION, Adapter, Assignment, CourseFunction, PlainData, Task
from grader.assignment.shipped import locate, shipped_settings
from grader.assignment.tables import validated
from grader.errors import InputError
from grader.rules.conventions import Conventions
from grader.sandbox.inside.wire import PROGRAM
from grader.text import read_text, suggestion

BUILT_IN = {"search": ("aima", "aima4", "cs188", "cs440"), "game": ("aima", "aima4", "cs188")}
"""By the kind of task."""
OWN_INTERFACE = ("cs188-", "cs50-")
"""How the names begin of the kinds that are one course's interface."""
USUAL_NAMES = {
    "iterative_deepening": "ids|iddfs|iterativedeepening.*",
    "depth_first": "dfs|depthfirst.*",
    "greedy_best_first": "gbfs|greedy.*",
    "breadth_first": "bfs|breadthfirst.*",
    "uniform_cost": "ucs|dijkstra|uniformcost.*",
    "a_star": "astar.*",
    "minimax": "mini?max.*",
    "alpha_beta": "alphabeta.*",
    "expectimax": "expectimax.*",
}
"""What courses call each algorithm, in small letters and without punctuation."""


def with_interface(task: Task, assignment: Assignment) -> Task:
    """The task with its own interface or else the assignment's, in full, and with its checker's code."""
    where = assignment.place_of(task, "interface")
    if isinstance(checker := task.options.get("checker"), str):
        code = _course_function(checker, assignment, assignment.place_of(task, "options", "checker"))
        task = task.model_copy(update={"options": task.options | {"checker": code.model_dump()}})
    if task.kind in (QUESTION, MANUAL, "pytest") or task.kind.startswith(OWN_INTERFACE):
        if task.interface:
            raise InputError(f"{where}: the kind `{task.kind}` takes no `interface`; remove it.")
        return task
    is_shared = task.kind in BUILT_IN or not any(each.kind in BUILT_IN for each in assignment.tasks)
    shared = (
        assignment.interface
        if is_shared and (task.kind in BUILT_IN or _is_adapter(assignment.interface))
        else ""
    )
    interface = _read(task.interface or shared, task.kind, assignment, where)
    if task.function == PROGRAM and not isinstance(interface, Adapter):
        raise InputError(f'{where}: a program is run by an adapter; add `interface = "adapter.py:name"`.')
    if task.kind not in BUILT_IN:
        is_wrapped = interface and task.kind != "lookahead"
        return task.model_copy(
            update={"interface": "", "wrapper": interface} if is_wrapped else {"interface": interface}
        )
    if not interface:
        algorithm = _algorithm_called(task.id)
        is_needed = algorithm not in ("", task.id) and "algorithm" not in task.options
        return (
            task.model_copy(update={"options": {"algorithm": algorithm, **task.options}})
            if is_needed
            else task
        )
    options = {"algorithm": _algorithm_called(task.id), **task.options}
    if interface != "cs188":
        return task.model_copy(update={"interface": interface, "options": options})
    kind = "cs188-search" if task.kind == "search" else "cs188-agent"
    if options["algorithm"] == "expectimax":
        kind, options = "cs188-expectimax", {}
    return task.model_copy(update={"interface": "", "kind": kind, "options": options})


def course_settings(assignment: Assignment) -> dict[str, Any]:
    """`fallback` and `conventions`, with a course's stand-ins and rules where the author gives none."""
    stand_ins = []
    conventions: dict[str, Any] = {}
    for task in assignment.tasks:
        interface = (task.interface or assignment.interface) if task.kind in BUILT_IN else ""
        if interface == "aima":
            stand_ins.append("shipped:student_template/aima/utils.py")
        elif interface == "cs188":
            lender = shipped_settings("cs188-search" if task.kind == "search" else "cs188-multiagent")
            stand_ins += lender.get("fallback", [])
            conventions |= lender.get("conventions", {})
    return {
        "fallback": [*dict.fromkeys(stand_ins), *assignment.fallback],
        "conventions": Conventions(**conventions | assignment.conventions.model_dump(exclude_unset=True)),
    }


def _is_adapter(written: object) -> bool:
    if isinstance(written, str):
        return ":" in written
    return isinstance(written, Adapter) or (isinstance(written, dict) and "adapter" in written)


def _read(written: object, kind: str, assignment: Assignment, where: Place) -> str | PlainData | Adapter:
    if _is_adapter(written):
        adapter = validated(Adapter, {"adapter": written} if isinstance(written, str) else written, where)
        return adapter.model_copy(
            update={"source": read_text(_file_with(adapter.adapter, assignment, where))}
        )
    if written and kind not in BUILT_IN:
        raise InputError(f'{where}: the interface of the kind `{kind}` is an adapter: "adapter.py:name".')
    if not isinstance(written, str):
        return validated(PlainData, written, where)
    if written and written not in BUILT_IN[kind]:
        fix = suggestion(written, BUILT_IN[kind])
        raise InputError(f"{where}: no interface for the kind `{kind}` is called `{written}`; {fix}")
    return written


def _course_function(name: str, assignment: Assignment, where: Place) -> CourseFunction:
    wanted = {_file_with(name, assignment, where): [name.rpartition(":")[2]]}
    return CourseFunction(name=name, modules=needed_code(wanted))


def _file_with(name: str, assignment: Assignment, where: Place) -> Path:
    """The file of `file.py:function`, which must define the function."""
    file, _, function = name.rpartition(":")
    if not (path := locate(assignment.folder, file)).is_file():
        raise InputError(f'{where}: `{name}` names no file; write it as "file.py:function".')
    if function not in (known := functions_in(path)):
        fix = suggestion(function, known) if known else "define it."
        raise InputError(f"{where}: {path.name} has no function `{function}`; {fix}")
    return path


def _algorithm_called(name: str) -> str:
    plain = re.sub("[^a-z]", "", name.lower())
    return next((each for each, pattern in USUAL_NAMES.items() if re.fullmatch(pattern, plain)), "")
