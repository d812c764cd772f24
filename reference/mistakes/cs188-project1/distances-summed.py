"""You add up Pacman's distances to everything that is left, but one step can bring him nearer to several.

Hint: Which of those distances must he really walk, one after another?
"""

from typing import Any

from util import manhattanDistance


def cornersHeuristic(state: Any, problem: Any) -> float:
    at, left = state[0], sorted(state[1])
    return sum(manhattanDistance(at, cell) for cell in left)
