"""Each child is searched once for the value and once for the action."""

import math
from typing import Any


def bestBetween(agent: Any, state: Any, moves: int, alpha: float, beta: float) -> tuple[float, Any]:
    rounds, index = divmod(moves, state.getNumAgents())
    if rounds == agent.depth or state.isWin() or state.isLose():
        return agent.evaluationFunction(state), None
    best, choice = math.inf if index else -math.inf, None
    for action in state.getLegalActions(index):
        child = state.generateSuccessor(index, action)
        value = bestBetween(agent, child, moves + 1, alpha, beta)[0]
        if value < best if index else value > best:
            best, choice = bestBetween(agent, child, moves + 1, alpha, beta)[0], action
        alpha, beta = (alpha, min(beta, best)) if index else (max(alpha, best), beta)
        if alpha > beta:
            break
    return best, choice
