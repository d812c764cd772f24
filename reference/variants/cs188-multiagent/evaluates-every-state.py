"""Keeps its evaluation function under another name, tries it on every state, and copies the states."""

from collections.abc import Iterator
from copy import deepcopy
from statistics import mean
from typing import Any

import util


class ExpectimaxAgent:
    def __init__(self, evalFn: str = "scoreEvaluationFunction", depth: str = "2") -> None:
        self.estimate = util.lookup(evalFn, globals())
        self.rounds = int(depth)

    def getAction(self, state: Any) -> Any:
        values = self.values(deepcopy(state), 0, 0)
        return util.Counter(zip(state.getLegalActions(0), values, strict=True)).argMax()

    def values(self, state: Any, agent: int, done: int) -> Iterator[float]:
        following = (agent + 1) % state.getNumAgents()
        done += following == 0
        for action in state.getLegalActions(agent):
            child = state.generateSuccessor(agent, action)
            value = self.estimate(child)
            if done < self.rounds and not child.isWin() and not child.isLose():
                below = list(self.values(child, following, done))
                value = mean(below) if following else max(below)
            yield value
