"""Problems and heuristics on a Pacman board.

A cell is (x, y), with (0, 0) at the bottom left. `walls[x][y]` and `food[x][y]` are True or False.
"""

from itertools import pairwise, permutations
from typing import Any

import search
import util
from game import Actions, Grid
from pacman import GameState

Cell = tuple[int, int]
Tour = tuple[Cell, frozenset[Cell]]
"""Where Pacman is, and the corners that he has not touched."""


def stepsFrom(cell: Cell, walls: Grid) -> list[tuple[Cell, str]]:
    """Each open cell next to this one, with the action that leads there."""
    steps = []
    for action in ("North", "South", "East", "West"):
        dx, dy = Actions.directionToVector(action)
        x, y = int(cell[0] + dx), int(cell[1] + dy)
        if not walls[x][y]:
            steps.append(((x, y), action))
    return steps


class PositionSearchProblem:
    """Reach one cell. A state is a cell."""

    def __init__(self, gameState: GameState, goal: Cell = (1, 1), start: Cell | None = None) -> None:
        self.walls, self.goal = gameState.getWalls(), goal
        self.startState = start or gameState.getPacmanPosition()

    def getStartState(self) -> Cell:
        return self.startState

    def isGoalState(self, state: Cell) -> bool:
        return state == self.goal

    def getSuccessors(self, state: Cell) -> list[tuple[Cell, str, int]]:
        return [(cell, action, 1) for cell, action in stepsFrom(state, self.walls)]

    def getCostOfActions(self, actions: list[str]) -> int:
        return len(actions)


def mazeDistance(point1: Cell, point2: Cell, gameState: GameState) -> int:
    """The fewest steps between two cells."""
    return len(search.breadthFirstSearch(PositionSearchProblem(gameState, goal=point2, start=point1)))


class CornersProblem:
    """Touch all four corners."""

    def __init__(self, startingGameState: GameState) -> None:
        self.walls = startingGameState.getWalls()
        self.startingPosition = startingGameState.getPacmanPosition()
        self.corners = tuple((x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2))

    def getStartState(self) -> Tour:
        return self.startingPosition, frozenset(self.corners) - {self.startingPosition}

    def isGoalState(self, state: Tour) -> bool:
        return not state[1]

    def getSuccessors(self, state: Tour) -> list[tuple[Tour, str, int]]:
        return [((cell, state[1] - {cell}), action, 1) for cell, action in stepsFrom(state[0], self.walls)]

    def getCostOfActions(self, actions: list[str]) -> int:
        return len(actions)


def cornersHeuristic(state: Tour, problem: CornersProblem) -> float:
    """The shortest tour of the corners that are left, if there were no walls."""
    at, left = state
    return min(
        sum(util.manhattanDistance(*leg) for leg in pairwise((at, *order))) for order in permutations(left)
    )


class FoodSearchProblem:
    """Eat every dot. A state is Pacman's cell and the grid of the dots that are left."""

    def __init__(self, startingGameState: GameState) -> None:
        self.startingGameState, self.walls = startingGameState, startingGameState.getWalls()
        self.heuristicInfo: dict[Any, Any] = {}

    def getStartState(self) -> tuple[Cell, Grid]:
        return self.startingGameState.getPacmanPosition(), self.startingGameState.getFood()

    def isGoalState(self, state: tuple[Cell, Grid]) -> bool:
        return state[1].count() == 0

    def getSuccessors(self, state: tuple[Cell, Grid]) -> list[tuple[tuple[Cell, Grid], str, int]]:
        successors = []
        for (x, y), action in stepsFrom(state[0], self.walls):
            left = state[1].copy()
            left[x][y] = False
            successors.append((((x, y), left), action, 1))
        return successors

    def getCostOfActions(self, actions: list[str]) -> int:
        return len(actions)


def foodHeuristic(state: tuple[Cell, Grid], problem: FoodSearchProblem) -> float:
    """Pacman must reach some dot, and his way from there is no shorter than a spanning tree of the dots."""
    at, dots = state[0], state[1].asList()
    if not dots:
        return 0

    def distance(one: Cell, other: Cell) -> int:
        if (one, other) not in problem.heuristicInfo:
            problem.heuristicInfo[one, other] = mazeDistance(one, other, problem.startingGameState)
        return int(problem.heuristicInfo[one, other])

    total, links = 0, {dot: distance(dot, dots[0]) for dot in dots}
    while links:  # Prim's algorithm
        joined = min(links, key=links.__getitem__)
        total += links.pop(joined)
        links = {dot: min(link, distance(dot, joined)) for dot, link in links.items()}
    return min(distance(at, dot) for dot in dots) + total


class AnyFoodSearchProblem(PositionSearchProblem):
    """Reach any dot."""

    def __init__(self, gameState: GameState) -> None:
        super().__init__(gameState)
        self.food = gameState.getFood()

    def isGoalState(self, state: Cell) -> bool:
        return self.food[state[0]][state[1]]


class ClosestDotSearchAgent:
    def findPathToClosestDot(self, gameState: GameState) -> list[str]:
        """The fewest actions that lead from Pacman to a dot."""
        return search.breadthFirstSearch(AnyFoodSearchProblem(gameState))
