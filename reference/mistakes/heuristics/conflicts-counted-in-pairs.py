"""You add two moves for every pair of tiles that are in each other's way, which can be too many.

Hint: With three tiles of a row in reverse order, how many must step out of the row?
"""

import math
from itertools import combinations


def sliding_heuristic(state: tuple[int, ...], goal: tuple[int, ...]) -> int:
    side = math.isqrt(len(state))
    tiles = [(divmod(cell, side), divmod(goal.index(tile), side)) for cell, tile in enumerate(state) if tile]
    total = sum(abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in tiles)
    for (at, home), (other_at, other_home) in combinations(tiles, 2):
        in_line = any(at[axis] == home[axis] == other_at[axis] == other_home[axis] for axis in (0, 1))
        total += 2 * (in_line and home > other_home)
    return total
