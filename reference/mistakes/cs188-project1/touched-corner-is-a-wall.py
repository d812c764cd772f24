"""You offer no step onto a corner that Pacman has touched already, but a shortest path may cross it again.

Hint: What does your loop add when the next cell is a corner that is already marked?
"""

from typing import Any

from game import Actions


class CornersProblem:
    def __init__(self, game: Any) -> None:
        self.walls, self.at = game.getWalls(), game.getPacmanPosition()
        self.corners = {(x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2)}

    def getStartState(self) -> Any:
        return self.at, frozenset(self.corners)

    def isGoalState(self, state: Any) -> bool:
        return not state[1]

    def getSuccessors(self, state: Any) -> Any:
        at, left = state
        for action in ("North", "South", "East", "West"):
            x, y = map(int, Actions.getSuccessor(at, action))
            if not self.walls[x][y] and (x, y) not in self.corners - left:
                yield ((x, y), left - {(x, y)}), action, 1
