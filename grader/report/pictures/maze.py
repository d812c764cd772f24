"""Draws a maze: large enough to label, or small with the area that a search explored."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup

from grader.report.pictures.svg import (
    arrowheads,
    badge,
    badge_width,
    canvas,
    element,
    group,
    line_through,
    rectangle,
    text,
)
from grader.scenes import MazePicture

Rows = tuple[str, ...]


class MazeDrawing:
    """A state is named (row, column), and both are numbered in the margin."""

    def __init__(self, picture: MazePicture, digits: int = 0) -> None:
        """`digits` is the length of the longest step number to leave room for."""
        self.picture = picture
        self.width = max(map(len, picture.rows), default=1)
        self.side = 54 if digits else 30

    def name(self, state: int) -> str:
        return str(divmod(state, self.width))

    def centre(self, state: int) -> tuple[float, float]:
        row, column = divmod(state, self.width)
        return (column + 0.5) * self.side, (row + 0.5) * self.side

    def halo(self, kind: str, state: int) -> str:
        return rectangle(kind, *self.centre(state), self.side - 5, self.side - 5, 4)

    def badge(self, kind: str, state: int, words: str) -> str:
        x, y = self.centre(state)
        corner = 1 if kind == "reference" else -1
        across = (self.side - badge_width(len(words))) / 2 - 1
        return badge(kind, x + corner * across, y + corner * (self.side - 19) / 2, words)

    def route(self, kind: str, path: Sequence[int], headed: bool = False) -> str:
        band = element("path", kind, d=line_through(map(self.centre, path)))
        steps = pairwise(complex(*self.centre(state)) for state in path)
        middles = [((source + target) / 2, target) for source, target in steps if source != target]
        return band + arrowheads(middles, self.side / 5) if headed else band

    def svg(self, routes: str = "", fills: str = "", badges: str = "") -> Markup:
        rows, side = self.picture.rows, self.side
        cells = [
            (row * self.width + column, sign)
            for row, line in enumerate(rows)
            for column, sign in enumerate(line)
            if sign != "#"
        ]
        parts = [
            element("rect", "wall", width=self.width * side, height=len(rows) * side),
            *(
                group("node", [rectangle("shape", *self.centre(at), side, side)], data_node=at)
                for at, _ in cells
            ),
            fills,
            routes,
            *(self.halo("ring", state) for state in self.picture.marked_states),
            *(
                text("cost" if sign.isdigit() else "name", *self.centre(at), sign)
                for at, sign in cells
                if sign != "."
            ),
            *(text("aside", -12, (row + 0.5) * side, str(row)) for row in range(len(rows))),
            *(text("aside", (column + 0.5) * side, -10, str(column)) for column in range(self.width)),
            badges,
        ]
        label = self.picture.caption or f"A maze of {len(rows)} rows and {self.width} columns"
        return canvas("maze", label, (-24, -20, self.width * side + 27, len(rows) * side + 23), parts)


SMALL = 10


@lru_cache(maxsize=512)
def explored_svg(rows: Rows, expanded: tuple[int, ...], path: tuple[int, ...]) -> Markup:
    width = max(map(len, rows), default=1)
    ground, ends = _scenery(rows)
    parts = [
        element("rect", "shape", width=width * SMALL, height=len(rows) * SMALL),
        _area("explored", expanded, width),
        ground,
        element("path", "trail", d=line_through(_centre(state, width) for state in _turns(path)))
        if path
        else "",
        ends,
    ]
    frame = (-3, -3, width * SMALL + 6, len(rows) * SMALL + 6)
    return canvas("maze small", "The area explored, and the path", frame, parts)


@lru_cache(maxsize=32)
def _scenery(rows: Rows) -> tuple[str, str]:
    """What lies under the path, and what lies over it."""
    width = max(map(len, rows), default=1)
    signs = list(enumerate("".join(row.ljust(width, "#") for row in rows)))
    walls = _area("wall", (state for state, sign in signs if sign == "#"), width)
    rough = [_rough(cost, [at for at, sign in signs if sign == str(cost)], width) for cost in range(2, 10)]
    ends = [
        group("end", [rectangle("", *_centre(at, width), 13, 13, 6.5), text("", *_centre(at, width), sign)])
        for at, sign in signs
        if sign in "SG"
    ]
    return walls + "".join(rough), "".join(ends)


def _rough(cost: int, states: list[int], width: int) -> str:
    """A dot in each cell, larger where it costs more to enter."""
    dots = "".join(line_through([_centre(state, width)]) + "h0" for state in states)
    return element("path", "rough", d=dots, stroke_width=1 + cost / 2) if dots else ""


def _centre(state: int, width: int) -> tuple[float, float]:
    return (state % width + 0.5) * SMALL, (state // width + 0.5) * SMALL


def _turns(path: tuple[int, ...]) -> list[int]:
    corners = [
        here
        for before, here, after in zip(path, path[1:], path[2:], strict=False)
        if here - before != after - here
    ]
    return [path[0], *corners, path[-1]]


def _area(kind: str, states: Iterable[int], width: int) -> str:
    """One thick stroke for each run of cells in a row, which keeps the page small."""
    cells = set(states)
    firsts = sorted(at for at in cells if at % width == 0 or at - 1 not in cells)
    lasts = sorted(at for at in cells if (at + 1) % width == 0 or at + 1 not in cells)
    runs = (
        f"M{first % width * SMALL},{first // width * SMALL + SMALL // 2}h{(last - first + 1) * SMALL}"
        for first, last in zip(firsts, lasts, strict=True)
    )
    return element("path", f"area {kind}", d="".join(runs))
