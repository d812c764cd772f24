"""Hands a function a problem and some heuristics, and records what it says of them."""

from typing import Any

from ..plain import as_number, glimpse
from .search import recording


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    tables, budget, estimates = payload
    problem, _ = recording(tables, budget, [])
    heuristics = [recording((*tables[:3], each), 0, [])[1] for each in estimates]
    answer = target(problem, *heuristics)
    if type(answer).__module__ == "numpy":
        answer = answer.tolist()
    if answer is None or isinstance(answer, bool):
        record["answer"] = answer
    elif (number := as_number(answer)) is not None:
        record["answer"] = number
    else:
        record["odd"] = glimpse(answer)
