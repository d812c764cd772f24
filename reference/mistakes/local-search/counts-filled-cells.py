"""Your cost compares the number of filled cells in a column, not its blocks.

Hint: Do the columns `##.` and `#.#` have the same clue?
"""

from searchlab.nonogram import Clues, Grid


def nonogram_cost(grid: Grid, columns: Clues) -> int:
    return sum(sum(row[place] == "#" for row in grid) != sum(clue) for place, clue in enumerate(columns))
