"""Routes a graph's edges and places its labels, spreading the states out until nothing overlaps."""

import cmath
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from grader.report.pictures.geometry import Box, Curve, clearest, unit
from grader.report.pictures.graph_places import places

SPREADS = (1, 1.15, 1.35, 1.6, 1.9, 2.3, 2.8)
BENDS = (0, 22, -22, 40, -40, 62, -62, 90, -90)
ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86)
COMPASS = tuple(
    cmath.rect(1, cmath.tau * (turn / 16 - 0.25))
    for turn in (0, 8, 12, 4, 14, 2, 10, 6, 15, 1, 9, 7, 13, 3, 11, 5)
)
"""Above, below, left, right, then the points between."""
ARROW = 10


class Link(NamedTuple):
    source: int
    target: int
    directed: bool
    label: complex
    """Its size; zero for none."""


class Tag(NamedTuple):
    """A label that stands beside a state."""

    state: int
    size: complex


class EdgeRoute(NamedTuple):
    curve: Curve
    line: list[complex]
    """The part that is outside the states, as straight pieces."""
    bounds: Box


@dataclass
class GraphLayout:
    states: list[Box]
    routes: list[EdgeRoute] = field(default_factory=list)
    costs: list[Box] = field(default_factory=list)
    tags: list[Box] = field(default_factory=list)
    taken: list[Box] = field(default_factory=list)
    overlaps: int = 0

    def frame(self) -> Box:
        boxes = [*self.states, *self.taken, *(route.bounds for route in self.routes)]
        corners = [corner for box in boxes for corner in (complex(*box[:2]), complex(*box[2:]))]
        return Box.around(corners or [0j]).grown(8)


@lru_cache(maxsize=256)
def layout(
    sizes: tuple[complex, ...], links: tuple[Link, ...], tags: tuple[Tag, ...], start: int
) -> GraphLayout:
    """Shared between callers, who must not change it."""
    pairs = sorted({(min(link[:2]), max(link[:2])) for link in links if link.source != link.target})
    points = places(len(sizes), tuple(pairs), start)
    usual = sum(sizes) / max(1, len(sizes))
    gap = max([18, *(link.label.real for link in links)]) + 52
    across, down = usual.real + gap, usual.imag + 66
    centres = [complex(point.real * across, point.imag * down) for point in points]
    tries = (
        _arranged(
            [Box.at(centre * spread, size) for centre, size in zip(centres, sizes, strict=True)], links, tags
        )
        for spread in SPREADS
    )
    return clearest((tried.overlaps, tried) for tried in tries)[1]


def corner_radius(state: Box) -> float:
    return min(state.size.imag / 2, 24)


def _arranged(states: list[Box], links: tuple[Link, ...], tags: tuple[Tag, ...]) -> GraphLayout:
    plan = GraphLayout(states)
    for state in states:
        plan.overlaps += sum(map(state.grown(14).overlaps, plan.taken))
        plan.taken.append(state)
    _route_all(plan, links)
    for link, route in zip(links, plan.routes, strict=True):
        plan.costs.append(_claim(plan, _along(route, link), route) if link.label else Box.at(0, 0))
    for tag in tags:
        plan.tags.append(_claim(plan, _beside(states[tag.state], tag.size)))
    return plan


def _route_all(plan: GraphLayout, links: tuple[Link, ...]) -> None:
    """Loops come last, to take the side of a state that the other edges leave free."""
    sharing = Counter(frozenset(link[:2]) for link in links)
    used: dict[frozenset[int], set[float]] = {
        pair: {0} if count > 1 else set() for pair, count in sharing.items()
    }
    routes: dict[int, EdgeRoute] = {}
    for index, link in sorted(enumerate(links), key=lambda item: item[1].source == item[1].target):
        if link.source == link.target:
            routes[index] = _loop(plan, link)
        else:
            routes[index] = _edge(plan, link, used[frozenset(link[:2])])
        plan.routes.append(routes[index])
        if link.directed:
            before, tip = routes[index].line[-2:]
            plan.taken.append(Box.at(tip + unit(before - tip) * ARROW / 2, complex(ARROW, ARROW)))
    plan.routes = [routes[index] for index in range(len(links))]


def _edge(plan: GraphLayout, link: Link, used: set[float]) -> EdgeRoute:
    """The straightest curve that passes no other state, and that no edge between the same states took."""
    source, target = plan.states[link.source], plan.states[link.target]
    others = [state.grown(6) for state in plan.states if state is not source and state is not target]
    sign = 1 if link.source < link.target else -1
    free = [bend for bend in BENDS if bend * sign not in used] or BENDS
    routes = ((bend, _bent(source, target, bend)) for bend in free)
    overlaps, (bend, route) = clearest(
        (sum(_crosses(one[1], other) for other in others), one) for one in routes
    )
    plan.overlaps += overlaps
    used.add(bend * sign)
    return route


def _bent(source: Box, target: Box, bend: float) -> EdgeRoute:
    third = (target.centre - source.centre) / 3
    aside = unit(third) * -1j * bend
    curve = Curve(source.centre, source.centre + third + aside, target.centre - third + aside, target.centre)
    return _trimmed(curve, source, target, pieces=10 if bend else 1)


def _loop(plan: GraphLayout, link: Link) -> EdgeRoute:
    state = plan.states[link.source]
    rims = ((_rim(state, state.centre + way * abs(state.size)), way) for way in COMPASS)
    overlaps, (rim, way) = clearest(
        (_overlaps(plan, Box.at(rim + way * 28, 32 + 32j)), (rim, way)) for rim, way in rims
    )
    plan.overlaps += overlaps
    foot = rim - way * 7
    return _trimmed(Curve(foot, foot + way * (48 - 52j), foot + way * (48 + 52j), foot), state, state, 18)


def _trimmed(curve: Curve, source: Box, target: Box, pieces: int) -> EdgeRoute:
    first, last = _leaves_at(curve, source), 1 - _leaves_at(Curve(*reversed(curve)), target)
    line = [curve.at(first + (last - first) * piece / pieces) for piece in range(pieces + 1)]
    return EdgeRoute(curve, line, Box.around(line).grown(1))


def _leaves_at(curve: Curve, state: Box) -> float:
    """How far along a curve that starts inside a state it comes out, by bisection."""
    radius, centre = corner_radius(state), state.centre
    core = state.size / 2 - complex(radius, radius)
    inside, outside = 0.0, 0.5
    for _ in range(9):
        middle = (inside + outside) / 2
        offset = curve.at(middle) - centre
        beyond = complex(max(0, abs(offset.real) - core.real), max(0, abs(offset.imag) - core.imag))
        inside, outside = (middle, outside) if abs(beyond) < radius else (inside, middle)
    return outside


def _rim(state: Box, far: complex) -> complex:
    ray = Curve(state.centre, far, far, far)
    return ray.at(_leaves_at(ray, state))


def _along(route: EdgeRoute, link: Link) -> Iterator[Box]:
    """A cost sits on its edge. A loop is too small for that, so its cost stands just beyond it."""
    if link.source == link.target:
        tip = route.curve.at(0.5)
        way = unit(tip - route.curve.start)
        yield Box.at(tip + complex(way.real * link.label.real, way.imag * link.label.imag) * 0.62, link.label)
    for t in ALONG:
        yield Box.at(route.curve.at(t), link.label)


def _beside(state: Box, size: complex) -> Iterator[Box]:
    reach = (state.size + size) / 2 + (6 + 6j)
    for way in COMPASS:
        stretch = max(abs(way.real), abs(way.imag))
        yield Box.at(state.centre + complex(way.real * reach.real, way.imag * reach.imag) / stretch, size)


def _claim(plan: GraphLayout, spots: Iterable[Box], own: EdgeRoute | None = None) -> Box:
    overlaps, spot = clearest((_overlaps(plan, spot.grown(2), own), spot) for spot in spots)
    plan.overlaps += overlaps
    plan.taken.append(spot)
    return spot


def _overlaps(plan: GraphLayout, box: Box, own: EdgeRoute | None = None) -> int:
    lines = sum(_crosses(route, box) for route in plan.routes if route is not own)
    return lines + sum(map(box.overlaps, plan.taken))


def _crosses(route: EdgeRoute, box: Box) -> bool:
    return box.overlaps(route.bounds) and box.is_crossed_by(route.line)
