"""Stands in for the `pacman` module of the CS188 projects, where a submission has none of its own."""

from typing import Protocol

from game import *  # noqa: F403  (some solutions import game's names from here)


class GameState(Protocol):
    """What an agent is handed. Agent 0 is Pacman, and the others are ghosts."""

    def getLegalActions(self, agentIndex: int = 0) -> list[str]: ...

    def generateSuccessor(self, agentIndex: int, action: str) -> "GameState": ...

    def getNumAgents(self) -> int: ...

    def isWin(self) -> bool: ...

    def isLose(self) -> bool: ...

    def getScore(self) -> float: ...


# No graded code needs these, but the rest of a file may import them.
ClassicGameRules = GhostRules = PacmanRules = object
SCARED_TIME, TIME_PENALTY, COLLISION_TOLERANCE = 40, 1, 0.7
