"""Calls a function, and records what it returns."""

import marshal
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..interfaces.native import Problem
from ..plain import TooLarge, encoded
from ..recorders import puzzles
from ..recorders.search import SearchRecorder, Space


class Payload(NamedTuple):
    maker: str
    """What makes the function's arguments: a key of `MAKERS`."""
    parts: tuple[Any, ...]
    """What it makes them from."""


def _problem(fields: tuple[Any, ...], budget: int, estimates: list[dict[Any, float]]) -> list[Any]:
    """A search problem, and a heuristic for each table of estimates."""
    space = Space(*fields)
    heuristics = [SearchRecorder(space._replace(estimates=each), 0).estimate for each in estimates]
    return [Problem(SearchRecorder(space, budget)), *heuristics]


MAKERS: dict[str, Callable[..., Sequence[Any]]] = {
    "plain": marshal.loads,  # sent encoded, so that each call gets copies that it is free to change
    "problem": _problem,
    "queens": lambda *parts: [puzzles.queens(*parts)],
    "sudoku": lambda *parts: [puzzles.sudoku(*parts)],
}


def play(target: Any, sent: Any, record: dict[str, Any]) -> None:
    maker, parts = Payload(*sent)
    answer = target(*MAKERS[maker](*parts))
    try:
        record["answer"] = encoded(answer)
    except TooLarge:
        record["too_large"] = True
