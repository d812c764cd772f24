"""Your estimate goes by way of the nearest dot, so it jumps when another dot becomes the nearest.

Hint: Can one step change which dot is nearest, and by how much does the rest of your sum change then?
"""

from typing import Any

from util import manhattanDistance


def foodHeuristic(state: Any, problem: Any) -> float:
    at, left = state[0], state[1].asList()
    if not left:
        return 0
    step, nearest = min((manhattanDistance(at, cell), cell) for cell in left)
    return step + max(manhattanDistance(nearest, cell) for cell in left)
