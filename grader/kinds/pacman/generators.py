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
    """Open ground, with a winding band of 86 dots. Pacman is at one end, and a ghost at the other."""
    width, height = 23, 7
    signs, bottom = dict[Cell, str](), rng.randint(1, 4)
    for x in range(1, width - 1):
        bottom = max(1, min(4, bottom + rng.randint(-1, 1)))
        signs |= {(x, bottom + y): "." for y in range(4)}
    signs |= {(width - 1, bottom + y): "." for y in (1, 2)}
    signs |= {(1, 1 if (1, height) in signs else height): "P", (width, 4): "G", (width, 1): "o"}
    return drawn(width, height, product(range(1, width + 1), range(1, height + 1)), signs)


def arena(rng: Random) -> Board:
    """Corridors with 55 dots and two capsules. The only dead end is the niche that the ghost starts in.

    No wall is longer than three cells: behind a longer one, the usual evaluation functions wait for ever.
    """
    width, height = 17, 5
    walls = {(x, y) for x in range(2, width, 2) for y in (2, 4)}
    walls |= {(x, 3) for x in rng.sample(range(2, width, 2), 4)}
    cells = [cell for cell in product(range(1, width + 1), range(1, height + 1)) if cell not in walls]
    ghost = rng.choice([7, 9, 11]), height + 1
    cells.append(ghost)
    signs = {(3, 3): "o", (width - 2, 3): "o", ghost: "G", (rng.choice([7, 9, 11]), 1): "P"}
    from_ghost = [cell for cell in drawn(width, height + 1, cells, {}).distances(ghost) if cell not in signs]
    return drawn(width, height + 1, cells, dict.fromkeys(from_ghost[-55:], ".") | signs)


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
