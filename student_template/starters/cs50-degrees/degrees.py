"""Degrees of separation between the stars of movies. Fill in `shortest_path`."""

from typing import Any

from util import Node, QueueFrontier, StackFrontier  # type: ignore[attr-defined]  # noqa: F401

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
    raise NotImplementedError
