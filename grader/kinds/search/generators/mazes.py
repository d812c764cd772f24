"""Mazes of the three grid settings, and open ground with terrain costs. Each has a path."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Annotated

from pydantic import Field

from grader.kinds.search.case import SearchCase
from searchlab.maze import STRAIGHT, Cell, Maze

MOST_CELLS_ACROSS = 500
DETOURS = (
    "#...## #S#.#G ....#. ###...",  # for code that prefers a newer entry or a lower h in a tie
    ".G.##. .##... ..#.#S ...... .....#",  # for code that prefers an older entry
    "##..... ..#..S. #...#.. .#...#. .G##... ...##.# .......",  # for a stale priority
)
Size = Annotated[int, Field(ge=1, le=MOST_CELLS_ACROSS)]


def corridors(rng: Random, size: Size = 11, loops: int = 0) -> Maze:
    """Corridors one cell wide. With no loops, there is one path between any two cells."""
    cells, branch = {(0, 0): "."}, [(0, 0)]
    while branch:
        row, column = branch[-1]
        ways = [
            (down, right) for down, right in STRAIGHT if (row + 2 * down, column + 2 * right) not in cells
        ]
        ways = [way for way in ways if 0 <= row + 2 * way[0] < size and 0 <= column + 2 * way[1] < size]
        if not ways:
            branch.pop()
            continue
        down, right = rng.choice(ways)
        cells[row + down, column + right] = cells[row + 2 * down, column + 2 * right] = "."
        branch.insert(rng.choice([len(branch), len(branch), 0]), (row + 2 * down, column + 2 * right))
    walls = [cell for cell in product(range(size), range(size)) if cell not in cells and sum(cell) % 2]
    return _with_ends(rng, size, cells | dict.fromkeys(rng.sample(walls, min(loops, len(walls))), "."))


def obstacles(rng: Random, size: Size = 9, density: float = 0.25) -> Maze:
    cells = list(product(range(size), range(size)))
    return _with_ends(rng, size, dict.fromkeys(rng.sample(cells, round(len(cells) * (1 - density))), "."))


def rooms(rng: Random, across: int = 3, room: int = 3) -> Maze:
    """Square rooms, with a door in most of the walls between them."""
    pitch = room + 1
    size = across * pitch - 1
    if not 1 <= size <= MOST_CELLS_ACROSS:
        raise ValueError(
            f"the maze would be {size:,} cells across; keep from 1 to the limit of {MOST_CELLS_ACROSS}"
        )
    cells = {
        cell: "."
        for cell in product(range(size), range(size))
        if room not in (cell[0] % pitch, cell[1] % pitch)
    }
    for wall, side in product(range(room, size, pitch), range(0, size, pitch)):
        cells[wall, side + rng.randrange(room)] = "."
        if side == 0 or rng.random() < 0.6:
            cells[side + rng.randrange(room), wall] = "."
    return _with_ends(rng, size, cells)


def terrain(rng: Random, size: Size = 7, density: float = 0.1) -> Maze:
    cells = [cell for cell in product(range(size), range(size)) if rng.random() >= density]
    return _with_ends(rng, size, {cell: rng.choice("....23459") for cell in cells})


def walled_off(rng: Random, size: Size = 5) -> Maze:
    """Open ground, with the goal behind a wall."""
    rows = [["."] * size + ["#", "."] for _ in range(size)]
    rows[rng.randrange(size)][rng.randrange(size)] = "S"
    rows[rng.randrange(size)][-1] = "G"
    return Maze.parse("\n".join(map("".join, rows)))


def traps(rng: Random) -> Iterator[Maze]:
    """On level ground, whether a fault shows depends on how ties are broken. So there are many of these,
    and the secret only moves them."""
    for maze in tied_mazes(24):
        rows = str(maze).split("\n")
        above, left = rng.randrange(3), rng.randrange(3)
        walls = ["#" * len(rows[0])] * above
        yield Maze.parse("\n".join("#" * left + row for row in walls + rows))


def tied_mazes(count: int) -> list[Maze]:
    """Mazes with detours that A* may find first, in every direction, and then `count` others."""
    fixed, mazes = Random(0), []
    for drawing in DETOURS:
        rows = drawing.split()
        for _ in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            mazes += [Maze.parse("\n".join(each)) for each in (rows, rows[::-1])]
    # Two long ways, each with a detour at its end: too much weight on h takes one before trying the other.
    ring = [
        "S..........#",
        *[".#########.#"] * 7,
        ".#########..",
        ".##########.",
        ".........#G.",
        "########...#",
    ]
    return [*mazes, Maze.parse("\n".join(ring))] + [
        obstacles(fixed, size=5 + number % 3) for number in range(count)
    ]


def edge_traps(rng: Random) -> Iterator[Maze]:
    yield Maze(("..",), (0, 0), frozenset([(0, 0)]))
    yield Maze.parse("G..S.G")
    yield Maze.parse("S.#G")


def _with_ends(rng: Random, size: int, cells: dict[Cell, str]) -> Maze:
    """Starts in the largest of a few areas tried, and puts the goal in the far half of it."""
    if len(cells) < 2:
        raise ValueError("the maze has no room for a start and a goal; make it larger or less dense")
    rows = tuple("".join(cells.get((row, column), "#") for column in range(size)) for row in range(size))
    starts = rng.sample(sorted(cells), min(4, len(cells)))
    areas = [SearchCase.of(Maze(rows, start, frozenset())).states for start in starts]
    area = max(areas, key=len)  # its cells are in order of distance
    return Maze(rows, area[0], frozenset([rng.choice(area[len(area) // 2 :])]))


def look_alike_cells(rng: Random) -> Maze:
    """One corridor through (1, 11) and (11, 1), which a key that joins the coordinates takes for one cell."""
    width = rng.randint(13, 15)
    first, last = rng.sample("SG", 2)
    corridor, wall = "." * (width - 1), "#" * (width - 1)
    return Maze.parse("\n".join([f"#{wall}", corridor + first, *[f".{wall}"] * 9, corridor + last]))
