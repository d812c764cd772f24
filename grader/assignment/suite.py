"""Replaces `suite = "standard"` with the case sets of the shipped assignments."""

from collections.abc import Iterator
from typing import Any

from grader.assignment.settings import Assignment, CaseSet, Task
from grader.assignment.shipped import shipped_settings
from grader.errors import InputError

LENDERS = {
    "search": "search",
    "game": "games",
    "cs188-search": "cs188-search",
    "cs188-agent": "cs188-multiagent",
    "cs188-expectimax": "cs188-multiagent",
}
"""The shipped assignment that has the standard cases for each kind."""
MAZES: list[dict[str, Any]] = [
    {"name": "a maze with two ways round", "maze": "S..\n.#.\n..G"},
    {"name": "small mazes with many ties", "generator": "mazes.traps", "hidden": True},
    {"name": "unusual mazes", "generator": "mazes.edge_traps", "check": "edge-cases"},
]
"""An interface may take nothing but mazes, so these show what the lender shows with small graphs."""


def with_suites(assignment: Assignment) -> list[CaseSet]:
    """The case sets, with the author's own first."""
    own, borrowed = [], []
    for cases in assignment.cases:
        if not cases.suite:
            own.append(cases)
            continue
        where = assignment.place_of(cases)
        if extra := sorted(cases.model_fields_set - {"suite", "tasks"}):
            raise InputError(f"{where}: `suite` goes with `tasks` alone; remove `{extra[0]}`.")
        tasks = [each for each in assignment.tasks if each.id in (cases.tasks or [each.id])]
        others = [each for each in tasks if each.kind not in LENDERS]
        if others and (cases.tasks or others == tasks):
            raise InputError(f"{where}: the suite is for `search` and `game` tasks, not `{others[0].id}`.")
        first, *rest = _suite([each for each in tasks if each not in others])
        own.append(first)
        borrowed += rest
    return own + borrowed


def _suite(tasks: list[Task]) -> Iterator[CaseSet]:
    for name in dict.fromkeys(LENDERS[task.kind] for task in tasks):
        lender = shipped_settings(name)
        twins = [(task, _twin(task, lender)) for task in tasks if LENDERS[task.kind] == name]
        for table in lender["cases"] + (MAZES if name == "search" else []):
            if ids := [task.id for task, twin in twins if _applies(table, task, twin)]:
                yield CaseSet.model_validate(table | {"tasks": ids, "suite": "standard"})


def _twin(task: Task, lender: dict[str, Any]) -> dict[str, Any]:
    """The lender's task of the same algorithm. An unknown algorithm is refused later, by the kind."""
    alike = [each for each in lender["tasks"] if each["kind"] == task.kind]
    wanted = task.options.get("algorithm") or task.id
    same = (each for each in alike if each.get("options", {}).get("algorithm", each["id"]) == wanted)
    twin: dict[str, Any] = next(same, alike[0])
    return twin


def _applies(table: dict[str, Any], task: Task, twin: dict[str, Any]) -> bool:
    check = table.get("check")
    is_marked = not check or (check in task.checks if task.checks else twin["checks"].get(check))
    return twin["id"] in table.get("tasks", [twin["id"]]) and bool(is_marked)
