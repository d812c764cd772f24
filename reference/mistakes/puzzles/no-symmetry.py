"""Your model keeps a separate state for every rotation and reflection of a board.

Hint: Of a board's images, how could you always pick the same one?
"""

SYMMETRIES = [list(range(15))]
