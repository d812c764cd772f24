"""The lecture's value, max-value and min-value. A finished game is worth its score, and ties go by chance."""

import random
from typing import Any

import util
from game import Agent, Directions


def scoreEvaluationFunction(state: Any) -> Any:
    return state.getScore()


class MultiAgentSearchAgent(Agent):
    def __init__(self, evalFn: str = "scoreEvaluationFunction", depth: str = "2") -> None:
        self.index = 0
        self.evaluationFunction = util.lookup(evalFn, globals())
        self.depth = int(depth)


class AlphaBetaAgent(MultiAgentSearchAgent):
    def getAction(self, state: Any) -> Any:
        scores, alpha = {}, float("-inf")
        for action in state.getLegalActions():
            if action != Directions.STOP:
                scores[action] = self.value(
                    state.generateSuccessor(0, action), 1, self.depth, alpha, float("inf")
                )
                alpha = max(scores.values())
        print(state, scores)
        return random.choice([action for action in scores if scores[action] == alpha])

    def value(self, state: Any, agent: int, depth: int, alpha: float, beta: float) -> Any:
        if state.isWin() or state.isLose():
            return state.getScore()
        if agent < state.getNumAgents():
            return self.minValue(state, agent, depth, alpha, beta)
        return self.evaluationFunction(state) if depth == 1 else self.maxValue(state, depth - 1, alpha, beta)

    def maxValue(self, state: Any, depth: int, alpha: float, beta: float) -> float:
        v = float("-inf")
        actions = state.getLegalActions(self.index)
        actions.remove(Directions.STOP)
        for action in actions:
            v = max(v, self.value(state.generateSuccessor(self.index, action), 1, depth, alpha, beta))
            if v > beta:
                return v
            alpha = max(alpha, v)
        return v

    def minValue(self, state: Any, ghost: int, depth: int, alpha: float, beta: float) -> float:
        v = float("inf")
        for action in state.getLegalActions(ghost):
            v = min(v, self.value(state.generateSuccessor(ghost, action), ghost + 1, depth, alpha, beta))
            if v < alpha:
                return v
            beta = min(beta, v)
        return v
