"""Your boat never fills its last seat.

Hint: What is the last number that your `range` of sizes gives?
"""

from itertools import combinations


def loads(bank: frozenset[str], seats: int) -> list[frozenset[str]]:
    return [frozenset(load) for size in range(seats) for load in combinations(sorted(bank), size)]
