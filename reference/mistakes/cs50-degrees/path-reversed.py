"""Each step goes on the front of the list."""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from collections import deque
from typing import Any


def shortest_path(source: str, target: str) -> Any:
    paths: Any = {source: []}
    frontier = deque([source])
    while frontier and target not in paths:
        person = frontier.popleft()
        for movie, star in neighbors_for_person(person):
            if star not in paths:
                paths[star] = [(movie, star), *paths[person]]
                frontier.append(star)
    return paths.get(target)
