"""Marks (movie, person) pairs as they leave the frontier, and so expands people many times."""

from typing import Any

from util import Node, QueueFrontier  # type: ignore[attr-defined]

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
    frontier, explored = QueueFrontier(), set()
    frontier.add(Node(state=source, parent=None, action=None))
    while not frontier.empty():
        node = frontier.remove()
        if node.state == target:
            path: list[Step] = []
            while node.parent:
                path.insert(0, (node.action, node.state))
                node = node.parent
            return path
        explored.add((node.action, node.state))
        for movie, star in neighbors_for_person(node.state):
            if (movie, star) not in explored:
                frontier.add(Node(star, node, movie))
    return None
