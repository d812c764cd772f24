"""Your model merges a board with its rotations, but not with its reflections.

Hint: What else can you do to a triangle, besides turning it?
"""

_TURN = [14, 9, 13, 5, 8, 12, 2, 4, 7, 11, 0, 1, 3, 6, 10]
SYMMETRIES = [list(range(15)), _TURN, [_TURN[hole] for hole in _TURN]]
