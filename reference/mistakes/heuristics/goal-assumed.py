"""You measure the way to the usual goal, not to the one that you are given.

Hint: How do you find out where a tile belongs?
"""

import math


def sliding_heuristic(state: tuple[int, ...], goal: tuple[int, ...]) -> int:
    side = math.isqrt(len(state))
    pairs = ((divmod(cell, side), divmod(tile - 1, side)) for cell, tile in enumerate(state) if tile)
    return sum(abs(row - r) + abs(column - c) for (row, column), (r, c) in pairs)
