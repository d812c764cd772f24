"""Your path begins with an entry for the source.

Hint: How many pairs should a path between two co-stars have?
"""

from collections import deque
from typing import Any

neighbors_for_person: Any


def shortest_path(source: str, target: str) -> Any:
    paths: Any = {source: [(None, source)]}
    frontier = deque([source])
    while frontier and target not in paths:
        person = frontier.popleft()
        for movie, star in neighbors_for_person(person):
            if star not in paths:
                paths[star] = [*paths[person], (movie, star)]
                frontier.append(star)
    return paths.get(target)
