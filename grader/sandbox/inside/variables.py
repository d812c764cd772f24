"""A student's variables as short texts. No `__repr__` of theirs is called, since one could do anything."""

from collections import deque
from collections.abc import Iterable
from enum import Enum
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from .plain import glimpse
from .watch import Shared, Watched

MOST_VARIABLES = 14
MOST_ITEMS = 12
DEEPEST = 4
LONGEST = 240
BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}


def variables(frame: FrameType) -> dict[str, str]:
    """The frame's own, and the global containers that its code names."""
    named = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    found = {
        **frame.f_locals,
        **{name: each for name, each in named.items() if type(each) in (*BRACKETS, dict)},
    }
    shown = (
        (name, value)
        for name, value in found.items()
        if name.isidentifier() and name != "_" and _is_data(value)
    )
    return {name[:40]: _text(value) for name, value in islice(shown, MOST_VARIABLES)}


def _is_data(value: Any) -> bool:
    kind = type(value)
    if issubclass(kind, Watched | Shared):  # the problem or the game, unless it is a position with a name
        return kind.__repr__ is not object.__repr__
    return not callable(value) and not issubclass(kind, ModuleType)


def _text(value: Any) -> str:
    try:
        text = _described(value, DEEPEST)
    except Exception:
        text = f"<{type(value).__name__}>"
    return (text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…").encode(errors="replace").decode()


def _described(value: Any, depth: int) -> str:
    kind = type(value)
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value._name_}"
    if kind is float:
        return repr(value).replace("inf", "∞")
    base = next((each for each in (dict, *BRACKETS) if issubclass(kind, each)), None)
    is_theirs = not issubclass(kind, Watched | Shared) and kind.__module__.partition(".")[0] not in (
        "builtins",
        "numpy",
    )
    fields = _fields(value) if base is None and is_theirs else None
    if base is None and fields is None:
        return glimpse(value)
    if not depth:
        return "…"
    if fields is not None:
        if kind.__module__ == "queue" and "queue" in fields:
            return _described(fields["queue"], depth)
        # An object's parent, and its parent's, would crowd out the rest.
        parts = (
            f"{name}={'…' if type(each) is kind else _described(each, depth - 1)}"
            for name, each in fields.items()
        )
        return f"{kind.__name__}({_joined(parts)})"
    if base is dict:
        pairs = (
            f"{_described(key, depth - 1)}: {_described(each, depth - 1)}" for key, each in dict.items(value)
        )
        return f"{{{_joined(pairs)}}}"
    items: Iterable[str] = (_described(each, depth - 1) for each in base.__iter__(value))  # type: ignore[union-attr]
    if base in (set, frozenset) and not (items := sorted(islice(items, 100))):
        return "set()"
    return f"{BRACKETS[base][0]}{_joined(items)}{BRACKETS[base][1]}"


def _fields(value: Any) -> dict[str, Any] | None:
    """None for an object that is not written in Python."""
    kind = type(value)
    slots = [name for each in kind.__mro__ for name in vars(each).get("__slots__", ())]
    if not kind.__dictoffset__ and not hasattr(kind, "__slots__"):
        return None
    found = dict(object.__getattribute__(value, "__dict__")) if kind.__dictoffset__ else {}
    found |= {
        name: getattr(value, name) for name in slots if not name.startswith("__") and hasattr(value, name)
    }
    return {name: each for name, each in found.items() if _is_data(each)}


def _joined(parts: Iterable[str]) -> str:
    first = list(islice(parts, MOST_ITEMS + 1))
    return ", ".join(first if len(first) <= MOST_ITEMS else [*first[:-1], "…"])
