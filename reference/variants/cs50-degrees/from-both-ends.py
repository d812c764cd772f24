"""Searches a level from each end in turn."""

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
    ahead: dict[str, list[Step]] = {source: []}
    behind: dict[str, list[Step]] = {target: []}
    sides = [(ahead, [source]), (behind, [target])]
    while not (met := ahead.keys() & behind.keys()):
        paths, level = sides.pop(0)
        if not level:
            return None
        following = []
        for person in level:
            for movie, star in neighbors_for_person(person):
                if star not in paths:
                    known = paths[person]
                    paths[star] = [*known, (movie, star)] if paths is ahead else [(movie, person), *known]
                    following.append(star)
        sides.append((paths, following))
    return min((ahead[person] + behind[person] for person in sorted(met)), key=len)
