"""Your boat can cross with nobody in it.

Hint: What is the smallest crew?
"""

Group = frozenset[str]


def can_cross(crew: Group, left: Group, met: Group, quarrels: set[Group]) -> bool:
    return quarrels.isdisjoint([crew, left, met | crew])
