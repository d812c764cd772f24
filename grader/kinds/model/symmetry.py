"""The images of a set of places. A release does not carry this: it is most of the answer to a task."""

from collections.abc import Iterable
from functools import lru_cache

from grader.kinds.model.graph import Position
from grader.kinds.model.puzzle import Symmetries


@lru_cache(maxsize=2**15)
def images(places: Position, symmetries: Symmetries) -> tuple[Position, ...]:
    """The least first. What is not a set of places is its own only image."""
    if not isinstance(places, tuple) or not {*range(len(symmetries[0]))}.issuperset(places):
        return (places,)
    return tuple(sorted(tuple(sorted([symmetry[place] for place in places])) for symmetry in symmetries))


def least_images(positions: Iterable[Position], symmetries: Symmetries) -> dict[Position, Position]:
    """For every image of these positions."""
    groups = (images(position, symmetries) for position in positions)
    return {image: group[0] for group in groups for image in group}
