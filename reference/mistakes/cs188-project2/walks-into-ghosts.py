"""Pacman often steps onto a ghost when he has another move.

Hint: What is a state worth to your code when a ghost is on Pacman's cell, or next to it?
"""

from typing import Any

from util import manhattanDistance


def betterEvaluationFunction(state: Any) -> Any:
    at, dots = state.getPacmanPosition(), state.getFood().asList()
    nearest = min((manhattanDistance(at, dot) for dot in dots), default=0)
    return -state.getScore() if state.isLose() else -nearest - 30 * len(dots)
