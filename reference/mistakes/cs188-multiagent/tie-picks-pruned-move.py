"""No value is handed back below α, and the last of Pacman's equal actions wins."""

import math
from typing import Any


def bestBetween(agent: Any, state: Any, moves: int, alpha: float, beta: float) -> tuple[float, Any]:
    rounds, index = divmod(moves, state.getNumAgents())
    if rounds == agent.depth or state.isWin() or state.isLose():
        return agent.evaluationFunction(state), None
    best, choice = math.inf if index else -math.inf, None
    for action in state.getLegalActions(index):
        value = bestBetween(agent, state.generateSuccessor(index, action), moves + 1, alpha, beta)[0]
        if value < best if index else value >= best:
            best, choice = value, action
        alpha, beta = (alpha, min(beta, best)) if index else (max(alpha, best), beta)
        if alpha > beta:
            break
    return (beta if index else alpha), choice
