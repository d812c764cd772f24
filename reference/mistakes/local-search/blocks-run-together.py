"""Your starting grid has no empty cell between the blocks of a row.

Hint: What is the clue of the row `###`, and what is that of `#.##`?
"""

from searchlab.nonogram import Clues, Grid


def nonogram_start(rows: Clues, width: int) -> Grid:
    return tuple(("#" * sum(clue)).ljust(width, ".") for clue in rows)
