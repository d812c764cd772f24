"""You add the number of dots to the distance to the nearest, which counts that dot's step twice.

Hint: What does your estimate give when one dot is left, a step away?
"""

from typing import Any

from util import manhattanDistance


def foodHeuristic(state: Any, problem: Any) -> float:
    at, left = state[0], state[1].asList()
    return min((manhattanDistance(at, cell) for cell in left), default=0) + len(left)
