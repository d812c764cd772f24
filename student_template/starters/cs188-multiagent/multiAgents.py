"""Three ways for Pacman to choose an action. Replace each `raise NotImplementedError` with your code.

Agent 0 is Pacman, and agents 1 and up are ghosts, who move after him in that order. The handout lists
what a state offers, such as `getLegalActions`, `generateSuccessor` and `isWin`. Look `self.depth` rounds
ahead, where a round is one move by every agent. At that limit, and wherever the game is over, a state is
worth `self.evaluationFunction(state)`.
"""

import util
from game import Agent
from pacman import GameState


def scoreEvaluationFunction(state: GameState) -> float:
    """The default. Your agents are graded with another."""
    return state.getScore()


class MultiAgentSearchAgent(Agent):
    """What the three agents share."""

    def __init__(self, evalFn: str = "scoreEvaluationFunction", depth: int | str = "2") -> None:
        self.index = 0
        self.evaluationFunction = util.lookup(evalFn, globals())
        self.depth = int(depth)


class MinimaxAgent(MultiAgentSearchAgent):
    def getAction(self, state: GameState) -> str:
        """The best action if every ghost does its worst."""
        raise NotImplementedError


class AlphaBetaAgent(MultiAgentSearchAgent):
    def getAction(self, state: GameState) -> str:
        """The same, without evaluating the states that cannot change it. The handout says when to cut."""
        raise NotImplementedError


class ExpectimaxAgent(MultiAgentSearchAgent):
    def getAction(self, state: GameState) -> str:
        """The best action on average, if every ghost picks one of its actions at random."""
        raise NotImplementedError
