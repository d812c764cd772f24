"""All your states share one collection of corners, so one path's corners count for every other.

Hint: Does a successor get a copy of its parent's corners, or the same object?
"""

from typing import Any

from game import Actions


class CornersProblem:
    def __init__(self, game: Any) -> None:
        self.walls, self.at = game.getWalls(), game.getPacmanPosition()
        self.corners = {(x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2)}

    def getStartState(self) -> Any:
        return self.at, self.corners - {self.at}

    def isGoalState(self, state: Any) -> bool:
        return not state[1]

    def getSuccessors(self, state: Any) -> Any:
        at, left = state
        for action in ("North", "South", "East", "West"):
            x, y = map(int, Actions.getSuccessor(at, action))
            if not self.walls[x][y]:
                left.discard((x, y))
                yield ((x, y), left), action, 1
