"""You count the blank as a tile.

Hint: One move from the goal, how many cells differ from it?
"""

import math


def sliding_heuristic(state: tuple[int, ...], goal: tuple[int, ...]) -> int:
    side = math.isqrt(len(state))
    pairs = ((divmod(state.index(tile), side), divmod(goal.index(tile), side)) for tile in state)
    return sum(abs(row - r) + abs(column - c) for (row, column), (r, c) in pairs)
