"""Stands in for the `game` module of the CS188 projects, where a submission has none of its own."""

from collections.abc import Sequence
from typing import Any

from util import *  # noqa: F403  (some solutions import util's names from here)

_AROUND = ("North", "East", "South", "West")
_VECTORS = dict(zip((*_AROUND, "Stop"), ((0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)), strict=True))


def _turned(quarters: int) -> dict[str, str]:
    return {way: _AROUND[(place + quarters) % 4] for place, way in enumerate(_AROUND)} | {"Stop": "Stop"}


class Directions:
    NORTH, EAST, SOUTH, WEST = _AROUND
    STOP = "Stop"
    RIGHT, REVERSE, LEFT = map(_turned, (1, 2, 3))


class Actions:
    @staticmethod
    def reverseDirection(action: str) -> str:
        return Directions.REVERSE.get(action, action)

    @staticmethod
    def directionToVector(direction: str, speed: float = 1.0) -> tuple[float, ...]:
        return tuple(speed * part for part in _VECTORS[direction])

    @staticmethod
    def vectorToDirection(vector: Sequence[float]) -> str:
        x, y = ((part > 0) - (part < 0) for part in vector)
        return next(way for way, step in _VECTORS.items() if step == ((0, y) if y else (x, 0)))


class Agent:
    def __init__(self, index: int = 0) -> None:
        self.index = index

    def getAction(self, state: Any) -> Any:
        raise NotImplementedError


# No graded code needs these, but the rest of a file may import them.
AgentState = Configuration = Game = GameStateData = Grid = object
