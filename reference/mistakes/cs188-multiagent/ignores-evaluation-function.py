"""Minimax values a leaf by its score."""

from typing import Any


class MinimaxAgent:
    def __init__(self, evalFn: str = "", depth: int = 2) -> None:
        self.depth = depth

    def getAction(self, state: Any) -> Any:
        return max(state.getLegalActions(0), key=lambda act: self.value(state.generateSuccessor(0, act), 1))

    def value(self, state: Any, moves: int) -> Any:
        rounds, index = divmod(moves, state.getNumAgents())
        if rounds == self.depth or not (actions := state.getLegalActions(index)):
            return state.getScore()
        return (min if index else max)(
            self.value(state.generateSuccessor(index, a), moves + 1) for a in actions
        )
