"""Appended to search.py where ties go to the least state."""

from collections.abc import Iterable
from typing import Any


def in_order(tied: Iterable[Any]) -> list[Any]:
    return sorted(tied)


def tie_break(state: Any, arrival: int) -> Any:
    return state
