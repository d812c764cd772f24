"""Your goal is to have the wanted amount in one jug, not in the two together.

Hint: Could 5 litres ever fit in a jug of 3 or of 4?
"""


def is_measured(litres: tuple[int, int], wanted: int) -> bool:
    return wanted in litres
