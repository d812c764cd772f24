"""Your tiles can slide off the top or the left, and come back on the other side.

Hint: What does Python do with the index -1?
"""


def beside_blank(rows: tuple[tuple[int, ...], ...]) -> list[int]:
    r, c = next((r, row.index(0)) for r, row in enumerate(rows) if 0 in row)
    cells = ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1))
    return [rows[r][c] for r, c in cells if r < len(rows) and c < len(rows[0])]
