"""Joins close pairs into rings of three or more works."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.course.similar.pairs import Pair

CLOSE = 0.5
"""The least `code` of a pair that joins a ring."""
SMALLEST_RING = 3


class Rings(NamedTuple):
    members: list[list[str]]
    """Of each ring, in the order of their best pairs."""
    distinct_pairs: list[Pair]
    """The pairs, without those whose two works closer pairs have already joined."""


def find_rings(pairs: Sequence[Pair]) -> Rings:
    """`pairs` has the closest first."""
    groups: dict[str, list[str]] = {}
    distinct = []
    for pair in pairs:
        one, other = (groups.get(name, [name]) for name in (pair.first, pair.second))
        if one is other:
            continue
        distinct.append(pair)
        if pair.code >= CLOSE:
            smaller, larger = sorted((one, other), key=len)
            larger += smaller
            groups.update(dict.fromkeys([*smaller, pair.first, pair.second], larger))
    joined = (groups[pair.first] for pair in distinct if pair.code >= CLOSE)
    rings = {group[0]: group for group in joined if len(group) >= SMALLEST_RING}
    return Rings([sorted(ring) for ring in rings.values()], distinct)
