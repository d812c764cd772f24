"""The agent turns its depth from rounds into moves, again on every call."""

from typing import Any


class MinimaxAgent:
    def __init__(self, depth: int = 2) -> None:
        self.depth = depth
        self.evaluationFunction: Any = None

    def getAction(self, state: Any) -> Any:
        self.depth *= state.getNumAgents()
        return max(state.getLegalActions(0), key=lambda act: self.value(state.generateSuccessor(0, act), 1))

    def value(self, state: Any, moves: int) -> Any:
        index = moves % state.getNumAgents()
        if moves == self.depth or state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        children = [state.generateSuccessor(index, action) for action in state.getLegalActions(index)]
        return (min if index else max)(self.value(child, moves + 1) for child in children)
