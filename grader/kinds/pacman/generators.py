"""Pacman boards: small ones for searches and heuristics, and large ones to play on."""

from collections.abc import Iterable, Mapping
from itertools import product
from random import Random
from typing import Annotated

from pydantic import Field

from searchlab.pacman import Board, Cell

Side = Annotated[int, Field(ge=2, le=30)]
"""Cells across, inside the border."""
Share = Annotated[float, Field(ge=0, le=0.6)]


class Scored(Board):
    """A board on which a heuristic's steps are counted."""


def corners(
    rng: Random, width: Side = 5, height: Side = 4, walls: Share = 0.3, on_corner: bool = False
) -> Board:
    """A dot in each corner. Pacman starts on one of them, or else away from all."""
    ends = list(product((1, width), (1, height)))
    cells = _carved(rng, width, height, walls, ends)
    if not (starts := ends if on_corner else [cell for cell in cells if cell not in ends]):
        raise ValueError("the board has only corners; make it larger")
    return drawn(width, height, cells, {**dict.fromkeys(ends, "."), rng.choice(starts): "P"})


def dots(
    rng: Random,
    width: Side = 4,
    height: Side = 3,
    walls: Share = 0.25,
    dots: Annotated[int, Field(ge=1, le=200)] = 4,
) -> Board:
    """Dots here and there."""
    cells = _carved(rng, width, height, walls)
    if dots >= len(cells):
        raise ValueError(f"the board has no room for {dots} dots; make it larger")
    start, *food = rng.sample(cells, dots + 1)
    return drawn(width, height, cells, {**dict.fromkeys(food, "."), start: "P"})


def scored(rng: Random, board: str) -> Scored:
    """The board turned over, which changes no count of expansions."""
    across, down = rng.choice([(-1, 1), (1, -1), (-1, -1)])
    return Scored(tuple(row[::across] for row in Board.parse(board).rows[::down]))


def field(rng: Random) -> Board:
    """Open ground with 86 dots in patches, a capsule and a ghost."""
    width, height = 23, 7
    cells = list(product(range(1, width + 1), range(1, height + 1)))
    start, ghost = (
        (rng.randint(1, 5), rng.randint(1, height)),
        (rng.randint(18, width), rng.randint(1, height)),
    )
    signs = {rng.choice([(width, 1), (width, height)]): "o", start: "P"}
    signs[next(cell for cell in (ghost, (width - 1, 4)) if cell not in signs)] = "G"
    food: list[Cell] = []
    while len(food) < 86:
        x, y = rng.choice(cells)
        patch = product(range(x - 1, x + 2), range(y - 1, y + 1))
        food += [cell for cell in patch if cell in cells and cell not in food and cell not in signs]
    return drawn(width, height, cells, dict.fromkeys(food[:86], ".") | signs)


def arena(rng: Random) -> Board:
    """Corridors with no dead end, and 55 dots, two capsules and a ghost."""
    width, height = 19, 5
    cells = [(x, y) for x, y in product(range(1, width + 1), range(1, height + 1)) if x % 2 or y % 2]
    doors = [(x, y) for x, y in cells if (x + y) % 2]
    for door in rng.sample(doors, len(doors)):
        rest = [cell for cell in cells if cell != door]
        moves = drawn(width, height, rest, {}).moves
        if len(rest) >= 64 and min(map(len, moves.values())) > 2 and _is_connected(width, height, rest):
            cells = rest
    ghost, start = (rng.choice([9, 11]), height), (rng.choice([9, 11]), 1)
    signs = {(3, 3): "o", (17, 3): "o", ghost: "G", start: "P"}
    from_ghost = [cell for cell in drawn(width, height, cells, {}).distances(ghost) if cell not in signs]
    return drawn(width, height, cells, dict.fromkeys(from_ghost[-55:], ".") | signs)


def drawn(width: int, height: int, cells: Iterable[Cell], signs: Mapping[Cell, str]) -> Board:
    """The board on which these cells are open."""
    held = dict.fromkeys(cells, " ") | dict(signs)
    rows = ("".join(held.get((x, y), "%") for x in range(width + 2)) for y in range(height + 2))
    return Board(tuple(rows)[::-1])


def _carved(rng: Random, width: int, height: int, walls: float, kept: Iterable[Cell] = ()) -> list[Cell]:
    """The open cells, after walling in up to that share of them without cutting any off."""
    cells = list(product(range(1, width + 1), range(1, height + 1)))
    least, kept = round(len(cells) * (1 - walls)), set(kept)
    for wall in rng.sample(cells, len(cells)):
        rest = [cell for cell in cells if cell != wall]
        if len(rest) >= least and wall not in kept and _is_connected(width, height, rest):
            cells = rest
    return cells


def _is_connected(width: int, height: int, cells: list[Cell]) -> bool:
    return len(drawn(width, height, cells, {}).distances(cells[0])) == len(cells)
