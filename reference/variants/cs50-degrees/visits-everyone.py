"""Finds the way to everyone, and only then looks for the target."""

from collections import deque
from typing import Any

Step = tuple[str, str]
"""A movie's id, and the id of one of its stars."""

names: dict[str, set[str]] = {}
"""From a name in small letters to the ids of those who have it."""
people: dict[str, dict[str, Any]] = {}
"""From an id to a person's `name`, `birth` and set of `movies`."""
movies: dict[str, dict[str, Any]] = {}
"""From an id to a movie's `title`, `year` and set of `stars`."""


def neighbors_for_person(person_id: str) -> set[Step]:
    """Every star of every movie that a person was in, that person included."""
    return {(movie, star) for movie in people[person_id]["movies"] for star in movies[movie]["stars"]}


def shortest_path(source: str, target: str) -> list[Step] | None:
    """The fewest steps that lead from the source to the target, or None if there are none."""
    paths: dict[str, list[Step]] = {source: []}
    frontier = deque([source])
    while frontier:
        person = frontier.popleft()
        for movie, star in neighbors_for_person(person):
            if star not in paths:
                paths[star] = [*paths[person], (movie, star)]
                frontier.append(star)
    return paths.get(target)
