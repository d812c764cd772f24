"""A grid of walls and open cells. A state is (row, column), from the top left."""

import math
import textwrap
from dataclasses import dataclass
from functools import cached_property

Cell = tuple[int, int]

STRAIGHT = ((-1, 0), (0, 1), (1, 0), (0, -1))
DIAGONAL = ((-1, 1), (1, 1), (1, -1), (-1, -1))
MAP_SYMBOLS = {".": ".", "G": ".", "@": "#", "O": "#", "T": "#"}


@dataclass
class Maze:
    rows: tuple[str, ...]
    """`#` is a wall and a digit is the cost of entering a cell. Any other cell costs 1."""
    start: Cell
    goals: frozenset[Cell]
    diagonal: bool = False
    """Also step diagonally, at √2 times the cost, where both cells beside the step are open."""

    @classmethod
    def parse(cls, text: str, diagonal: bool = False) -> "Maze":
        """A drawing with `#` for walls, `.` or a space for open cells, one `S` and any number of `G`."""
        rows = _rows(text)
        symbols = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
        for (row, column), symbol in symbols.items():
            if symbol not in "#.SG123456789":
                raise ValueError(f"row {row + 1}, column {column + 1} has {symbol!r}; use # . S G or 1 to 9")
        starts = [cell for cell, symbol in symbols.items() if symbol == "S"]
        if len(starts) != 1:
            raise ValueError(f"a maze needs one S, and this has {len(starts)}")
        return cls(rows, starts[0], frozenset(cell for cell in symbols if symbols[cell] == "G"), diagonal)

    @classmethod
    def from_map(cls, text: str, start: Cell, goal: Cell) -> "Maze":
        """A Moving AI `.map` file. Its scenarios give x, then y; here a cell is (y, x)."""
        lines = [line.strip() for line in text.lstrip("\ufeff").splitlines() if line.strip()]
        keywords = [line.lower() for line in lines]
        if "map" not in keywords:
            raise ValueError("a .map file needs a line that says `map` above its rows")
        drawn = lines[keywords.index("map") + 1 :]
        if unknown := set("".join(drawn).upper()) - set(MAP_SYMBOLS):
            raise ValueError(f"the map has {min(unknown)!r}; only . G @ O and T are supported")
        if len({len(row) for row in drawn}) != 1:
            raise ValueError("the map's rows must all be of one length")
        for key, size in {"height": len(drawn), "width": len(drawn[0])}.items():
            stated = next((line.split()[-1] for line in keywords if line.startswith(key)), str(size))
            if stated != str(size):
                raise ValueError(f"the map's {key} is {size}, but its header says {stated}")
        rows = tuple(row.upper().translate(str.maketrans(MAP_SYMBOLS)) for row in drawn)
        maze = cls(rows, start, frozenset([goal]), diagonal=True)
        for cell in (start, goal):
            if cell not in maze.costs:
                raise ValueError(f"row {cell[0]}, column {cell[1]} is not an open cell of the map")
        return maze

    @cached_property
    def costs(self) -> dict[Cell, int]:
        """The cost of entering each open cell."""
        return {
            (r, c): int(symbol) if symbol.isdigit() else 1
            for r, row in enumerate(self.rows)
            for c, symbol in enumerate(row)
            if symbol != "#"
        }

    def is_goal(self, state: Cell) -> bool:
        return state in self.goals

    def successors(self, state: Cell) -> list[tuple[Cell, float]]:
        """Up, right, down, left, then the diagonals."""
        (row, column), costs = state, self.costs
        steps: list[tuple[Cell, float]] = [
            (cell, costs[cell]) for down, right in STRAIGHT if (cell := (row + down, column + right)) in costs
        ]
        for down, right in DIAGONAL if self.diagonal else ():
            cell = (row + down, column + right)
            if cell in costs and (row + down, column) in costs and (row, column + right) in costs:
                steps.append((cell, math.sqrt(2) * costs[cell]))
        return steps

    def estimate(self, state: Cell) -> float:
        """The distance to the nearest goal if there were no walls: Manhattan, or octile with diagonals."""
        gaps = [(abs(state[0] - row), abs(state[1] - column)) for row, column in self.goals]
        saving = 2 - math.sqrt(2) if self.diagonal else 0
        return min((sum(gap) - saving * min(gap) for gap in gaps), default=0)

    def __str__(self) -> str:
        ends = dict.fromkeys(self.goals, "G") | {self.start: "S"}
        return "\n".join(
            "".join(ends.get((r, c), symbol) for c, symbol in enumerate(row))
            for r, row in enumerate(self.rows)
        )


def _rows(drawing: str) -> tuple[str, ...]:
    """Editors trim spaces, so a short row is filled with open cells, unless those are drawn as dots."""
    text = "\n".join(line.rstrip() for line in drawing.lstrip("\ufeff").upper().splitlines())
    lines = [line for line in textwrap.dedent(text).strip("\n").split("\n") if line or "." not in text]
    width = max(map(len, lines))
    for number, line in enumerate(lines, 1):
        if len(line) < width and "." in text:
            raise ValueError(f"row {number} has {len(line)} cells, and the longest row has {width}")
    return tuple(line.ljust(width).replace(" ", ".") for line in lines)
