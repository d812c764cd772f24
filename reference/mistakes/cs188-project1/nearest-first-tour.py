"""You go to the nearest place, then the nearest to that, and so on. That tour is not always the shortest.

Hint: An estimate may be the best cost of an easier problem. Is your tour the best one, even without walls?
"""

from typing import Any

from util import manhattanDistance


def cornersHeuristic(state: Any, problem: Any) -> float:
    at, left = state[0], sorted(state[1])
    total = 0.0
    while left:
        step, at = min((manhattanDistance(at, cell), cell) for cell in left)
        total += step
        left.remove(at)
    return total
