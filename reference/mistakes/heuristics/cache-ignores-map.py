"""Estimates are remembered by state alone, and served again on another map."""

from typing import Any

KNOWN: dict[Any, int] = {}


def salesman_heuristic(state: Any, distances: Any) -> int:
    if state not in KNOWN:
        KNOWN[state] = max(distances[state[0]][city] + distances[city][0] for city in state)
    return KNOWN[state]
