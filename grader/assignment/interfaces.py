"""Reads what a task's `interface` implies: its kind, its algorithm, its adapter's source and stand-ins."""

import ast
import re
from typing import Any

from grader.assignment.places import Place
from grader.assignment.settings import Adapter, Assignment, PlainData, Task
from grader.assignment.shipped import locate, shipped_settings
from grader.assignment.tables import validated
from grader.errors import InputError
from grader.rules.conventions import Conventions
from grader.sandbox.inside.wire import PROGRAM
from grader.text import read_text, suggestion

BUILT_IN = {"search": ("aima", "aima4", "cs188", "cs440"), "game": ("aima", "aima4", "cs188")}
"""By the kind of task."""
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
    """The task with its own interface or else the assignment's, in full."""
    where = assignment.place_of(task, "interface")
    if task.kind not in BUILT_IN:
        if task.interface:
            raise InputError(f"{where}: only the kinds `search` and `game` have an `interface`; remove it.")
        return task
    interface = _read(task.interface or assignment.interface, task.kind, assignment, where)
    if task.function == PROGRAM and not isinstance(interface, Adapter):
        raise InputError(f'{where}: a program is run by an adapter; add `interface = "adapter.py:name"`.')
    if not interface:
        return task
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


def _read(written: object, kind: str, assignment: Assignment, where: Place) -> str | PlainData | Adapter:
    if isinstance(written, str) and ":" not in written:
        if written and written not in BUILT_IN[kind]:
            fix = suggestion(written, BUILT_IN[kind])
            raise InputError(f"{where}: no interface for the kind `{kind}` is called `{written}`; {fix}")
        return written
    table = {"adapter": written} if isinstance(written, str) else written
    if isinstance(table, Adapter) or (isinstance(table, dict) and "adapter" in table):
        return _with_source(validated(Adapter, table, where), assignment, where)
    return validated(PlainData, table, where)


def _with_source(adapter: Adapter, assignment: Assignment, where: Place) -> Adapter:
    path = locate(assignment.folder, adapter.adapter.rpartition(":")[0])
    if not path.is_file():
        raise InputError(f'{where}: `{adapter.adapter}` names no file; write it as "adapter.py:function".')
    source = read_text(path)
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}.") from error
    known = [each.name for each in statements if isinstance(each, ast.FunctionDef)]
    if adapter.function not in known:
        fix = suggestion(adapter.function, known) if known else "define it."
        raise InputError(f"{where}: {path.name} has no function `{adapter.function}`; {fix}")
    return adapter.model_copy(update={"source": source})


def _algorithm_called(name: str) -> str:
    plain = re.sub("[^a-z]", "", name.lower())
    return next((each for each, pattern in USUAL_NAMES.items() if re.fullmatch(pattern, plain)), "")
