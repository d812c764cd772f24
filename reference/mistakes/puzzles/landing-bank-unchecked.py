"""Your model checks the bank that the boat leaves, but not the bank where it lands.

Hint: Who is on the other bank once the crew has stepped out?
"""

Group = frozenset[str]


def can_cross(crew: Group, left: Group, met: Group, quarrels: set[Group]) -> bool:
    return bool(crew) and quarrels.isdisjoint([crew, left])
