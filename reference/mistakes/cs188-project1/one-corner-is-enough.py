"""Your goal test passes at the first corner that Pacman reaches.

Hint: How many corners must a goal have touched?
"""

from typing import Any

from game import Actions


class CornersProblem:
    def __init__(self, game: Any) -> None:
        self.walls, self.at = game.getWalls(), game.getPacmanPosition()
        self.corners = {(x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2)}

    def getStartState(self) -> Any:
        return self.at, frozenset(self.corners - {self.at})

    def isGoalState(self, state: Any) -> bool:
        return state[0] in self.corners

    def getSuccessors(self, state: Any) -> Any:
        at, left = state
        for action in ("North", "South", "East", "West"):
            x, y = map(int, Actions.getSuccessor(at, action))
            if not self.walls[x][y]:
                yield ((x, y), left - {(x, y)}), action, 1
