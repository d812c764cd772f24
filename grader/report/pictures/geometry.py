"""Boxes and lines in the plane. A point is a complex number."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

Option = TypeVar("Option")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def at(centre: complex, size: complex) -> "Box":
        low, high = centre - size / 2, centre + size / 2
        return Box(low.real, low.imag, high.real, high.imag)

    @staticmethod
    def around(points: Sequence[complex]) -> "Box":
        across, down = [point.real for point in points], [point.imag for point in points]
        return Box(min(across), min(down), max(across), max(down))

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def size(self) -> complex:
        return complex(self.right - self.left, self.bottom - self.top)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def is_crossed_by(self, line: Sequence[complex]) -> bool:
        return any(self._meets(start, end) for start, end in pairwise(line))

    def _meets(self, start: complex, end: complex) -> bool:
        """By separating axes: the box's two, and the segment's normal."""
        half, reach, offset = self.size / 2, (end - start) / 2, (start + end) / 2 - self.centre
        return (
            abs(offset.real) <= half.real + abs(reach.real)
            and abs(offset.imag) <= half.imag + abs(reach.imag)
            and abs(cross(offset, reach)) <= half.real * abs(reach.imag) + half.imag * abs(reach.real)
        )


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def segments_cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 and cross(d - c, a - c) * cross(d - c, b - c) < 0


def distance_to_segment(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(point - start - (end - start) * min(1, max(0, along)))


def clearest(options: Iterable[tuple[int, Option]]) -> tuple[int, Option]:
    """Each option comes with a count of overlaps. Takes the first with none, else the first with fewest."""
    seen = []
    for option in options:
        if option[0] == 0:
            return option
        seen.append(option)
    return min(seen, key=lambda option: option[0])


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    first: complex
    second: complex
    end: complex

    def at(self, t: float) -> complex:
        s = 1 - t
        return s * s * (s * self.start + 3 * t * self.first) + t * t * (3 * s * self.second + t * self.end)

    def points(self, pieces: int) -> list[complex]:
        return [self.at(index / pieces) for index in range(pieces + 1)]
