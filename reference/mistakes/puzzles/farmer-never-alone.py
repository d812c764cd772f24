"""Your boat always takes something across, so the farmer can never row alone.

Hint: What is the smallest load that the farmer may take?
"""

from itertools import combinations


def loads(bank: frozenset[str], seats: int) -> list[frozenset[str]]:
    return [frozenset(load) for size in range(1, seats + 1) for load in combinations(sorted(bank), size)]
