"""Compares (value, action) pairs, remembers states from move to move, and ends where Pacman has no action."""

from typing import Any


class MinimaxAgent:
    def __init__(self, depth: int = 2) -> None:
        self.depth = depth
        self.evaluationFunction: Any = None
        self.known: dict[Any, tuple[float, str]] = {}

    def getAction(self, state: Any) -> str:
        return self.search(state, self.depth * state.getNumAgents())[1]

    def search(self, state: Any, left: int) -> tuple[float, str]:
        if not left or not state.getLegalActions(0):
            return self.evaluationFunction(state), "Stop"
        if (state, left) not in self.known:
            agent = -left % state.getNumAgents()
            children = {
                action: state.generateSuccessor(agent, action) for action in state.getLegalActions(agent)
            }
            pairs = [(self.search(children[action], left - 1)[0], action) for action in reversed(children)]
            self.known[state, left] = self.ghost(pairs) if agent else max(pairs)
        return self.known[state, left]

    def ghost(self, pairs: list[tuple[float, str]]) -> tuple[float, str]:
        return min(pairs)


class ExpectimaxAgent(MinimaxAgent):
    def ghost(self, pairs: list[tuple[float, str]]) -> tuple[float, str]:
        return sum(value * (1 / len(pairs)) for value, _ in pairs), "Stop"
