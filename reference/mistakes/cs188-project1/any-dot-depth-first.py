"""You search depth first, which finds some dot but not the nearest.

Hint: Which search finds a path of fewest steps?
"""

from typing import Any

from game import Actions


class ClosestDotSearchAgent:
    def findPathToClosestDot(self, game: Any) -> Any:
        at, dots = game.getPacmanPosition(), game.getFood().asList()
        paths: dict[Any, list[str]] = {at: []}
        waiting = [at]
        while (cell := waiting.pop()) not in dots:
            for action in ("North", "South", "East", "West"):
                x, y = map(int, Actions.getSuccessor(cell, action))
                if (x, y) not in paths and not game.hasWall(x, y):
                    paths[x, y] = [*paths[cell], action]
                    waiting.append((x, y))
        return paths[cell]
