"""States hold a list that the goal test adds to, and each estimate is the distance to the farthest target."""

from typing import Any

from game import Actions
from util import manhattanDistance


def around(cell: Any, walls: Any) -> list[tuple[tuple[int, int], str]]:
    cells = Actions.getLegalNeighbors(cell, walls)
    return [
        ((x, y), Actions.vectorToDirection((x - cell[0], y - cell[1]))) for x, y in cells if (x, y) != cell
    ]


def routes(start: Any, walls: Any) -> dict[Any, list[str]]:
    paths: dict[Any, list[str]] = {start: []}
    found = [start]
    for cell in found:
        for other, action in around(cell, walls):
            if other not in paths:
                paths[other] = [*paths[cell], action]
                found.append(other)
    return paths


class CornersProblem:
    def __init__(self, game: Any) -> None:
        self.game, self.walls = game, game.getWalls()
        self.corners = [(x, y) for y in (1, self.walls.height - 2) for x in (1, self.walls.width - 2)]

    def getStartState(self) -> Any:
        return [self.game.getPacmanPosition(), []]

    def isGoalState(self, state: Any) -> bool:
        if state[0] in self.corners and state[0] not in state[1]:
            state[1].append(state[0])
        return len(state[1]) == 4

    def getSuccessors(self, state: Any) -> Any:
        return [([cell, state[1][:]], action, 1.0) for cell, action in around(state[0], self.walls)]


def cornersHeuristic(state: Any, problem: Any) -> float:
    return max([0, *(manhattanDistance(state[0], each) for each in problem.corners if each not in state[1])])


class FoodSearchProblem:
    def __init__(self, game: Any) -> None:
        self.routes = {dot: routes(dot, game.getWalls()) for dot in game.getFood().asList()}


def foodHeuristic(state: Any, problem: Any) -> float:
    at, food = state
    return max([0, *(len(paths[at]) for (x, y), paths in problem.routes.items() if food[x][y])])


class ClosestDotSearchAgent:
    def findPathToClosestDot(self, game: Any) -> Any:
        paths = routes(game.getPacmanPosition(), game.getWalls())
        nearest = min(game.getFood().asList(), key=lambda dot: len(paths[dot]))
        return tuple(paths[nearest])
