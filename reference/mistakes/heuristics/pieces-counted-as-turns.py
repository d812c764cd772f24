"""You charge a whole turn for each piece that is wrong.

Hint: How many pieces can one turn put right?
"""

from searchlab.cube import SOLVED


def cube_heuristic(state: tuple[int, ...]) -> int:
    return sum(position != home for position, home in zip(state, SOLVED, strict=True))
