"""Your search keeps going back to people whom it has expanded, so it cannot end unless it finds the target.

Hint: What do you remember about a person whom you have met, and does your test ever find it?
"""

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
                paths[star] = [*paths[person], (movie, star)]
            if star != person and star not in frontier:
                frontier.append(star)
    return paths.get(target)
