"""Pacman often makes a hundred moves in a row without eating a dot.

Hint: What draws him to a dot that is far away? Is a state worth more once he has eaten a dot?
"""

from typing import Any

from util import manhattanDistance


class ReflexAgent:
    def getAction(self, state: Any) -> Any:
        return min(
            state.getLegalActions(), key=lambda action: self.cost(state.generatePacmanSuccessor(action))
        )

    def cost(self, state: Any) -> float:
        at = state.getPacmanPosition()
        if manhattanDistance(at, state.getGhostPosition(1)) < 2:
            return 1000
        return min((manhattanDistance(at, dot) for dot in state.getFood().asList()), default=0)
