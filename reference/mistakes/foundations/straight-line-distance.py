"""You measure the straight line between the two cells.

Hint: How far is it if you may move only along rows and columns?
"""

import math


def manhattan(a: tuple[int, int], b: tuple[int, int]) -> float:
    return math.dist(a, b)
