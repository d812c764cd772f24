"""Three ways for Pacman to choose an action, looking `depth` rounds ahead.

A search counts the moves made so far, which tells it both whose turn it is and when to stop.
"""

import math
from collections.abc import Callable

import util
from game import Agent
from pacman import GameState

Choice = tuple[float, str | None]
"""A state's value, and the action that achieves it."""


def scoreEvaluationFunction(state: GameState) -> float:
    return state.getScore()


class MultiAgentSearchAgent(Agent):
    def __init__(self, evalFn: str = "scoreEvaluationFunction", depth: int | str = "2") -> None:
        self.index = 0
        self.evaluationFunction: Callable[[GameState], float] = util.lookup(evalFn, globals())
        self.depth = int(depth)


class MinimaxAgent(MultiAgentSearchAgent):
    def getAction(self, state: GameState) -> str | None:
        """Expect each ghost to do its worst."""
        return best(self, state, 0, ghost=min)[1]


class ExpectimaxAgent(MultiAgentSearchAgent):
    def getAction(self, state: GameState) -> str | None:
        """Expect each ghost to pick one of its actions at random."""
        return best(self, state, 0, ghost=average)[1]


class AlphaBetaAgent(MultiAgentSearchAgent):
    def getAction(self, state: GameState) -> str | None:
        """Find what minimax finds, without trying the actions that cannot change it."""
        return bestBetween(self, state, 0, alpha=-math.inf, beta=math.inf)[1]


def best(
    agent: MultiAgentSearchAgent, state: GameState, moves: int, ghost: Callable[[list[float]], float]
) -> Choice:
    """Try every action. `ghost` says what a ghost's turn is worth, given what each of its actions is."""
    if isLeaf(state, moves, agent.depth):
        return agent.evaluationFunction(state), None
    index = mover(state, moves)
    actions = state.getLegalActions(index)
    values = [best(agent, state.generateSuccessor(index, action), moves + 1, ghost)[0] for action in actions]
    if index == 0:
        return max(values), actions[values.index(max(values))]
    return ghost(values), None


def bestBetween(
    agent: MultiAgentSearchAgent, state: GameState, moves: int, alpha: float, beta: float
) -> Choice:
    """Pacman is sure of alpha elsewhere, and the ghosts of beta. Outside them, the value is only a bound."""
    if isLeaf(state, moves, agent.depth):
        return agent.evaluationFunction(state), None
    index = mover(state, moves)
    bestValue, bestAction = (-math.inf if index == 0 else math.inf), None
    for action in state.getLegalActions(index):
        value, _ = bestBetween(agent, state.generateSuccessor(index, action), moves + 1, alpha, beta)
        if value > bestValue if index == 0 else value < bestValue:
            bestValue, bestAction = value, action
        alpha, beta = (max(alpha, value), beta) if index == 0 else (alpha, min(beta, value))
        if cuts(alpha, beta):
            break
    return bestValue, bestAction


def mover(state: GameState, moves: int) -> int:
    """Pacman, then each ghost, then Pacman again."""
    return moves % state.getNumAgents()


def isLeaf(state: GameState, moves: int, depth: int) -> bool:
    """Whether the game is over, or every agent has moved `depth` times."""
    return state.isWin() or state.isLose() or moves == depth * state.getNumAgents()


def average(values: list[float]) -> float:
    return sum(values) / len(values)


def cuts(alpha: float, beta: float) -> bool:
    """Whether one side already has a better choice elsewhere."""
    return alpha > beta
