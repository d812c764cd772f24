"""Your code compares a board with its rotations, but not with its reflections.

Hint: What else can you do to a square, besides turning it?
"""

MIRROR = tuple(range(9))
