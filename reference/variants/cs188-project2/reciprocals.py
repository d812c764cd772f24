"""The usual way: the score, plus a pull that falls off with Manhattan distance."""

import random
from typing import Any

from game import Agent
from util import manhattanDistance


def pull(state: Any, cells: Any) -> float:
    return max((1 / (1 + manhattanDistance(state.getPacmanPosition(), cell)) for cell in cells), default=0)


class ReflexAgent(Agent):
    def getAction(self, state: Any) -> Any:
        actions = state.getLegalPacmanActions()
        random.shuffle(actions)
        return max(actions, key=lambda action: self.evaluationFunction(state, action))

    def evaluationFunction(self, before: Any, action: str) -> Any:
        state = before.generatePacmanSuccessor(action)
        danger = 1000 if pull(state, state.getGhostPositions()) > 0.4 else 0
        return state.getScore() + pull(state, state.getFood().asList()) - danger


def betterEvaluationFunction(state: Any) -> Any:
    prey = [ghost.getPosition() for ghost in state.getGhostStates() if ghost.scaredTimer]
    hunger = 9 * pull(state, state.getFood().asList()) + 150 * pull(state, prey)
    return state.getScore() + hunger - 30 * len(state.getCapsules())
