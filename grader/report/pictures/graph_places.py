"""Where a graph's states go, with an edge about 1 long. The same graph always gets the same places."""

import cmath
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from random import Random

from grader.report.pictures.geometry import distance_to_segment, segments_cross, unit

Links = tuple[tuple[int, int], ...]
Spring = tuple[int, int, float]

LONGEST_STRAIGHT = 4
SWEEPS = 24
EFFORT = 4000
"""Pairs of states, summed over the attempts: small graphs get many attempts, and large ones few."""


@lru_cache(maxsize=256)
def places(count: int, links: Links, start: int) -> tuple[complex, ...]:
    """The first arrangement with no crossing and no crowding, else the least bad."""
    if count < 2:
        return (0j,) * count
    if line := _straight_line(count, links, start):
        return line
    best: list[complex] = []
    least = float("inf")
    for points in _arrangements(count, links):
        if (clutter := _clutter(points, links)) < least - 1e-6:
            best, least = points, clutter
        if least == 0:
            break
    return tuple(_levelled(best, start))


def _straight_line(count: int, links: Links, start: int) -> tuple[complex, ...]:
    """For a chain that is short enough to fit a phone uncurled."""
    for end in (start, *range(count)) if count <= LONGEST_STRAIGHT else ():
        hops = _hops(end, _neighbours(count, links))
        if max(hops.values()) == count - 1:
            return tuple(complex(hops[state] - (count - 1) / 2) for state in range(count))
    return ()


def _arrangements(count: int, links: Links) -> Iterator[list[complex]]:
    springs, random = _springs(count, links), Random(0)
    for _ in range(max(1, min(10, EFFORT // len(springs)))):
        yield _relaxed(count, springs, random)
    if count <= 12:  # dense graphs read best on a circle
        yield [cmath.rect(max(0.7, count / 6), cmath.tau * index / count) for index in range(count)]


def _springs(count: int, links: Links) -> list[Spring]:
    """Every pair with its ideal distance. The power curls a long chain, which then fits a phone."""
    neighbours = _neighbours(count, links)
    hops = [_hops(source, neighbours) for source in range(count)]
    apart = max(max(found.values()) for found in hops) / 2 + 1
    return [(a, b, hops[a].get(b, apart) ** 0.85) for a, b in combinations(range(count), 2)]


def _neighbours(count: int, links: Links) -> list[set[int]]:
    neighbours: list[set[int]] = [set() for _ in range(count)]
    for first, second in links:
        neighbours[first].add(second)
        neighbours[second].add(first)
    return neighbours


def _hops(source: int, neighbours: list[set[int]]) -> dict[int, int]:
    hops, queue = {source: 0}, [source]
    for state in queue:
        for neighbour in neighbours[state] - hops.keys():
            hops[neighbour] = hops[state] + 1
            queue.append(neighbour)
    return hops


def _relaxed(count: int, springs: list[Spring], random: Random) -> list[complex]:
    """Stress minimisation by stochastic gradient descent: each pair in turn moves towards its distance."""
    points = [complex(random.random(), random.random()) for _ in range(count)]
    order = sorted(springs, key=lambda _: random.random())
    hottest = max(length for _, _, length in springs) ** 2
    for sweep in range(SWEEPS):
        heat = hottest * (0.03 / hottest) ** (sweep / (SWEEPS - 1))
        for a, b, length in order:
            gap, pull = points[a] - points[b], heat / (length * length)
            move = gap * (1 - length / (abs(gap) or 1)) * (0.5 if pull > 1 else pull / 2)
            points[a] -= move
            points[b] += move
        order.reverse()
    return points


def _clutter(points: list[complex], links: Links) -> float:
    crossings = sum(
        segments_cross(points[a], points[b], points[c], points[d])
        for (a, b), (c, d) in combinations(links, 2)
        if a != c and a != d and b != c and b != d
    )
    grazes = sum(
        max(0, 0.36 - distance_to_segment(point, points[a], points[b]))
        for a, b in links
        for state, point in enumerate(points)
        if state != a and state != b
    )
    crowding = sum(max(0, 0.6 - abs(first - second)) for first, second in combinations(points, 2))
    return crossings + 10 * grazes + 20 * crowding


def _levelled(points: list[complex], start: int) -> list[complex]:
    """Turned so that the long axis is level. A round graph has none, and turns its start to the left."""
    middle = sum(points) / len(points)
    centred = [point - middle for point in points]
    spread = sum(point * point for point in centred)
    is_round = abs(spread) < 0.2 * sum(abs(point) ** 2 for point in centred)
    axis = -unit(centred[start]) if is_round else unit(cmath.sqrt(spread))
    turned = [point / axis for point in centred]
    return [-point for point in turned] if turned[start].real > 0 else turned
