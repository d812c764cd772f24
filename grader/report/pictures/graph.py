"""Draws a graph of states."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from grader.report.pictures.geometry import Box, unit
from grader.report.pictures.graph_layout import ARROW, Link, Tag, corner_radius, layout
from grader.report.pictures.svg import (
    arrowheads,
    badge,
    badge_width,
    canvas,
    element,
    escaped,
    group,
    line_through,
    rectangle,
    text,
    text_width,
)
from grader.scenes import GraphPicture
from grader.text import number

LINE = 17


class Edge(NamedTuple):
    source: int
    target: int
    directed: bool
    cost: str

    def joins(self, source: int, target: int) -> bool:
        return self[:2] == (source, target) or (not self.directed and self[:2] == (target, source))


class GraphDrawing:
    def __init__(self, picture: GraphPicture, digits: int = 0) -> None:
        """`digits` is the length of the longest step number to leave room for."""
        self.picture = picture
        self.edges = _edges(picture)
        self.lines = [textwrap.wrap(name, 20, max_lines=4, placeholder="…") for name in picture.names]
        self.estimates = [f"h = {number(h)}" for h in picture.estimates or []] or [""] * len(picture.names)
        self.roles = _roles(picture)
        self.badge_width = badge_width(digits)
        badges = [
            Tag(state, complex(2 * self.badge_width + 2, 17)) for state in range(len(picture.names)) if digits
        ]
        roles = [Tag(state, complex(text_width(role, 12), 15)) for state, role in self.roles.items()]
        links = [
            Link(*edge[:3], complex(text_width(edge.cost, 13) + 6, 17) if edge.cost else 0)
            for edge in self.edges
        ]
        sizes = tuple(map(_size, self.lines, self.estimates))
        self.layout = layout(sizes, tuple(links), (*badges, *roles), picture.start or 0)

    def name(self, state: int) -> str:
        return self.picture.names[state]

    def outline(self, kind: str, state: int, inset: float = 0) -> str:
        box = self.layout.states[state].grown(-inset)
        return _rectangle(kind, box, corner_radius(self.layout.states[state]) - inset)

    def halo(self, kind: str, state: int) -> str:
        return self.outline(kind, state, 0 if kind == "expanded" else -3)

    def badge(self, kind: str, state: int, words: str) -> str:
        centre = self.layout.tags[state].centre
        side = 1 if kind == "reference" else -1
        return badge(kind, centre.real + side * (self.badge_width / 2 + 1), centre.imag, words)

    def route(self, kind: str, path: Sequence[int], headed: bool = False) -> str:
        """A step may run against its edge. One along no edge is left out: there is nothing to draw it on."""
        routes = list(zip(self.edges, self.layout.routes, strict=True))
        lines = []
        for step in dict.fromkeys(pairwise(path)):
            fitting = [each for way in (step, step[::-1]) for each in routes if each[0].joins(*way)]
            lines += [list(route.line)[:: 1 if edge[:2] == step else -1] for edge, route in fitting[:1]]
        starts = [
            (line[0] + 22 * unit(line[1] - line[0]), line[0] + 23 * unit(line[1] - line[0])) for line in lines
        ]
        band = element("path", kind, d="".join(map(_through, lines)))
        return band + arrowheads(starts, 9) if headed else band

    def svg(self, routes: str = "", fills: str = "", badges: str = "") -> Markup:
        """The fills lie under the states, which are clear."""
        count, frame = len(self.picture.names), self.layout.frame()
        spots = self.layout.tags[len(self.layout.tags) - len(self.roles) :]
        parts = [
            routes,
            fills,
            *map(self._edge, range(len(self.edges))),
            *map(self._state, range(count)),
            *(_text("aside role", spot, role) for spot, role in zip(spots, self.roles.values(), strict=True)),
            badges,
        ]
        label = self.picture.caption or f"A graph of {count} states"
        return canvas("graph", label, (frame.left, frame.top, frame.size.real, frame.size.imag), parts)

    def _edge(self, index: int) -> str:
        edge, line, spot = self.edges[index], self.layout.routes[index].line, self.layout.costs[index]
        parts = [element("path", "line", d=_through(line))]
        if edge.directed:
            tip, back = line[-1], unit(line[-2] - line[-1]) * ARROW
            parts.append(
                element(
                    "path", "arrow", d=_through([tip, tip + back * (1 + 0.42j), tip + back * (1 - 0.42j)])
                )
            )
        if edge.cost:
            parts += [_rectangle("plate", spot, 6), _text("cost", spot, edge.cost)]
        marked = any(edge.joins(*pair) for pair in self.picture.marked_edges)
        return group("edge marked" if marked else "edge", parts, data_edge=f"{edge.source} {edge.target}")

    def _state(self, state: int) -> str:
        centre, lines, estimate = self.layout.states[state].centre, self.lines[state], self.estimates[state]
        top = centre.imag - (len(lines) - 1) * LINE / 2 - (7 if estimate else 0)
        parts = [
            element("title", inner=escaped(self.name(state))) if len(lines) > 1 else "",
            self.outline("shape", state),
            self.outline("goal", state, 3) if state in self.picture.goals else "",
            *(text("name", centre.real, top + row * LINE, line) for row, line in enumerate(lines)),
            text("estimate", centre.real, top + len(lines) * LINE - 2, estimate),
        ]
        return group("node marked" if state in self.picture.marked_states else "node", parts, data_node=state)


def _edges(picture: GraphPicture) -> list[Edge]:
    """Two opposite edges of one cost become one line with no arrow."""
    costed = dict.fromkeys((a, b, number(cost) if picture.show_costs else "") for a, b, cost in picture.edges)
    return [
        Edge(a, b, a == b or (b, a, cost) not in costed, cost)
        for a, b, cost in costed
        if a <= b or (b, a, cost) not in costed
    ]


def _roles(picture: GraphPicture) -> dict[int, str]:
    roles = dict.fromkeys(picture.goals, "goal")
    if picture.start is not None:
        roles[picture.start] = "start, goal" if picture.start in roles else "start"
    return roles


def _size(lines: list[str], estimate: str) -> complex:
    height = 21 + LINE * max(1, len(lines)) + (12 if estimate else 0)
    widest = max([text_width(estimate, 11), *(text_width(line, 14) for line in lines)])
    return complex(max(min(height, 50), round(widest) + 20), height)


def _through(points: Sequence[complex]) -> str:
    return line_through((point.real, point.imag) for point in points)


def _rectangle(kind: str, box: Box, radius: float) -> str:
    return rectangle(kind, box.centre.real, box.centre.imag, box.size.real, box.size.imag, radius)


def _text(kind: str, box: Box, words: str) -> str:
    return text(kind, box.centre.real, box.centre.imag, words)
