"""Positions that any game may reach and a good player seldom does, in which code must still choose a move."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from grader.kinds.pacman.generators import arena, field
from searchlab.pacman import REVERSE, SCARED_MOVES, STOP, Ghost, Position


@dataclass(frozen=True)
class Moment:
    rows: tuple[str, ...]
    position: Position
    title: str


def moments(rng: Random, ground: Literal["fields", "arenas"] = "fields") -> Iterator[Moment]:
    """Those in which a distance comes to 0, or a list of dots or capsules becomes empty."""
    board = field(rng) if ground == "fields" else arena(rng)
    [home] = board.cells("G")
    at = rng.choice(sorted(cell for cell in board.start.dots if board.distances(cell)[home] > 6))
    way, beside = rng.choice([step for step in board.moves[at].items() if step[0] != STOP])
    beyond = next(cell for cell in board.moves[beside].values() if cell not in (at, beside))
    farthest = [*board.distances(at)][-1]
    near = Ghost((float(beside[0]), float(beside[1])), REVERSE[way])
    back = next(action for action, cell in board.moves[beyond].items() if cell == beside)
    two_away = Ghost((float(beyond[0]), float(beyond[1])), back)
    halfway = Ghost(((beyond[0] + beside[0]) / 2, (beyond[1] + beside[1]) / 2), back, SCARED_MOVES - 1)
    none: frozenset[tuple[int, int]] = frozenset()
    usual = board.start._replace(at=at, heading=way, dots=board.start.dots - {at}, score=90)
    positions = {
        "A ghost is next to Pacman": usual._replace(ghosts=(near,)),
        "A ghost is two steps away": usual._replace(ghosts=(two_away,)),
        "A scared ghost is next to Pacman": usual._replace(ghosts=(near._replace(scared=20),), capsules=none),
        "A scared ghost is between two cells": usual._replace(ghosts=(halfway,), capsules=none),
        "The last capsule is next to Pacman": usual._replace(
            capsules=frozenset([beside]), dots=usual.dots - {beside}
        ),
        "The last dot is next to Pacman": usual._replace(dots=frozenset([beside])),
        "The last dot is far away": usual._replace(dots=frozenset([farthest]), capsules=none),
    }
    for title, position in positions.items():
        yield Moment(board.rows, position, title)
