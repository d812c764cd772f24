"""Your heuristic is 0 at every state that A* asks about, so it tells A* nothing.

Hint: What must every solution from this state pay for?
"""


def cube_heuristic(state: tuple[int, ...]) -> int:
    return 0


def salesman_heuristic(state: tuple[int, ...], distances: object) -> int:
    return 0


def sliding_heuristic(state: tuple[int, ...], goal: tuple[int, ...]) -> int:
    return 0
