"""You estimate the length of one particular tour, and the best tour may be shorter.

Hint: Does a real solution's cost bound the best from above, or from below?
"""


def salesman_heuristic(state: tuple[int, ...], distances: tuple[tuple[int, ...], ...]) -> int:
    city, *left = state
    if not left:
        return distances[city][0]
    nearest = min(left, key=distances[city].__getitem__)
    left.remove(nearest)
    return distances[city][nearest] + salesman_heuristic((nearest, *left), distances)
