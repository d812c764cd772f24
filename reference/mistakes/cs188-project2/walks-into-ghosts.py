"""Pacman often steps onto a ghost when he has another move.

Hint: What is a state worth to your code when a ghost is on Pacman's cell, or next to it?
"""

from typing import Any

from util import manhattanDistance


def betterEvaluationFunction(state: Any) -> Any:
    if state.isLose():
        return 2000 + state.getScore() + 10 * state.getNumFood()
    return -manhattanDistance(state.getPacmanPosition(), state.getGhostPosition(1))
