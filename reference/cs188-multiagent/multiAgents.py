"""Three ways for Pacman to choose an action, looking `depth` rounds ahead, and two ways to value a state.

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


class ReflexAgent(Agent):
    def getAction(self, state: GameState) -> str:
        """Take the action that looks best, without looking further."""
        return max(state.getLegalActions(), key=lambda action: self.evaluationFunction(state, action))

    def evaluationFunction(self, currentGameState: GameState, action: str) -> float:
        """Keep out of a ghost's reach, and otherwise head for the nearest dot."""
        state = currentGameState.generatePacmanSuccessor(action)
        at = state.getPacmanPosition()
        threats = [ghost.getPosition() for ghost in state.getGhostStates() if ghost.scaredTimer < 2]
        if not state.isWin() and any(util.manhattanDistance(at, ghost) < 2 for ghost in threats):
            return -math.inf
        return -min(util.manhattanDistance(at, dot) for dot in currentGameState.getFood().asList())


def betterEvaluationFunction(currentGameState: GameState) -> float:
    """The score, plus most of what a scared ghost is worth, less the way to the next thing to eat."""
    state = currentGameState
    if state.isWin() or state.isLose():
        return state.getScore()
    if prey := [
        util.nearestPoint(ghost.getPosition()) for ghost in state.getGhostStates() if ghost.scaredTimer
    ]:
        return state.getScore() + 150 * len(prey) - 2 * stepsToNearest(state, prey)
    # The pull is less than a dot is worth, so that eating one is never put off.
    return state.getScore() + 9 / (1 + stepsToNearest(state, state.getCapsules() or state.getFood().asList()))


def stepsToNearest(state: GameState, targets: list[tuple[int, int]]) -> int:
    walls, steps = state.getWalls(), {state.getPacmanPosition(): 0}
    found = list(steps)
    for x, y in found:
        if (x, y) in targets:
            break
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell not in steps and not walls[cell[0]][cell[1]]:
                steps[cell] = steps[x, y] + 1
                found.append(cell)
    return steps[x, y]
