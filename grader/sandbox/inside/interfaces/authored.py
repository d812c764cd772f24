"""Calls an adapter that the assignment's author wrote."""

import os
import re
from collections.abc import Callable
from functools import cache
from traceback import walk_tb
from types import CodeType
from typing import Any, NamedTuple

from ..recorders.game import GameRecorder, Move, NotAnAnswer
from ..recorders.search import NotAPath, SearchRecorder
from ..stops import Unreadable
from ..watch import Declined
from .native import value_and_move
from .plain_data import path_from

FILE = "<adapter>"
WRONG_PARAMETERS = r"\(\) (takes|missing|got) "


def search(function: Any, case: SearchRecorder) -> Any:
    return path_from(_called(_adapter(*case.settings), function, case, NotAPath), case)


def game(function: Any, case: GameRecorder) -> tuple[float | None, Move]:
    match answer := _called(_adapter(*case.settings), function, case, NotAnAnswer):
        case (None, move):
            return None, move
    return value_and_move(answer)


class Call(NamedTuple):
    """The case that an adapter gets in any other kind."""

    arguments: tuple[Any, ...]
    """What Tracemark's own interface would pass."""
    task: str


def wrapped(
    play: Callable[[Any, Any, dict[str, Any]], None], function: Any, sent: Any, record: dict[str, Any]
) -> None:
    """Plays a harness, which is handed the adapter in place of the student's function."""
    settings, task, payload = sent
    adapter = _adapter(*settings)
    play(lambda *arguments: _called(adapter, function, Call(arguments, task), Unreadable), payload, record)


def _adapter(source: str, name: str) -> Any:
    namespace: dict[str, Any] = {"__name__": "adapter"}
    exec(_compiled(source), namespace)  # for each case, since it may import the student's modules
    return namespace[name]


def _called(adapter: Any, function: Any, case: Any, unreadable: Callable[[str], Exception]) -> Any:
    """What the adapter returns. Where it raises by itself, the answer was not in the form that it reads."""
    try:
        return adapter(function, case)
    except (Declined, MemoryError):
        raise
    except Exception as error:
        frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        is_students = any(file.startswith(os.getcwd()) for file, _ in frames)
        if is_students or re.search(WRONG_PARAMETERS, str(error)):
            raise
        line = [line for file, line in frames if file == FILE][-1]
        raise unreadable(
            f"an answer that could not be read (`{type(error).__name__}: {str(error)[:150]}`, "
            f"at line {line} of the assignment's adapter)"
        ) from None


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, FILE, "exec", dont_inherit=True)
