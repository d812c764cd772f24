"""You pick the dot that is nearest by Manhattan distance, which takes no notice of walls.

Hint: If your goal test passed at every dot, which one would breadth-first search find?
"""

from typing import Any

from game import Actions
from util import manhattanDistance


class ClosestDotSearchAgent:
    def findPathToClosestDot(self, game: Any) -> Any:
        at, dots = game.getPacmanPosition(), game.getFood().asList()
        dots = [min(dots, key=lambda dot: manhattanDistance(at, dot))]
        paths: dict[Any, list[str]] = {at: []}
        waiting = [at]
        while (cell := waiting.pop(0)) not in dots:
            for action in ("North", "South", "East", "West"):
                x, y = map(int, Actions.getSuccessor(cell, action))
                if (x, y) not in paths and not game.hasWall(x, y):
                    paths[x, y] = [*paths[cell], action]
                    waiting.append((x, y))
        return paths[cell]
