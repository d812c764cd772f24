"""Your tiles can slide off the end of one row and on to the start of the next.

Hint: Are two cells always side by side when their numbers differ by 1?
"""


def beside_blank(rows: tuple[tuple[int, ...], ...]) -> list[int]:
    tiles, width = [tile for row in rows for tile in row], len(rows[0])
    cells = [tiles.index(0) + step for step in (-width, 1, width, -1)]
    return [tiles[cell] for cell in cells if 0 <= cell < len(tiles)]
