"""Problems and heuristics on a Pacman board. Replace each `raise NotImplementedError` with your code.

A cell is (x, y), with (0, 0) at the bottom left. `walls[x][y]` and `food[x][y]` are True or False.
"""

from typing import Any

import search
from game import Actions, Grid
from pacman import GameState

Cell = tuple[int, int]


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
    """Touch all four corners. What a state holds is up to you."""

    def __init__(self, startingGameState: GameState) -> None:
        self.walls = startingGameState.getWalls()
        self.startingPosition = startingGameState.getPacmanPosition()
        self.corners = tuple((x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2))

    def getStartState(self) -> Any:
        raise NotImplementedError

    def isGoalState(self, state: Any) -> bool:
        raise NotImplementedError

    def getSuccessors(self, state: Any) -> list[tuple[Any, str, int]]:
        """A list of (next state, action, 1)."""
        raise NotImplementedError

    def getCostOfActions(self, actions: list[str]) -> int:
        return len(actions)


def cornersHeuristic(state: Any, problem: CornersProblem) -> float:
    """Estimate the steps that are left, from a state of your `CornersProblem`."""
    raise NotImplementedError


class FoodSearchProblem:
    """Eat every dot. A state is Pacman's cell and the grid of the dots that are left."""

    def __init__(self, startingGameState: GameState) -> None:
        self.startingGameState, self.walls = startingGameState, startingGameState.getWalls()
        self.heuristicInfo: dict[Any, Any] = {}  # for whatever your heuristic wants to remember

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
    """Estimate the steps that are left. `state[1].asList()` gives the cells of the dots."""
    raise NotImplementedError


class AnyFoodSearchProblem(PositionSearchProblem):
    """Reach any dot."""

    def __init__(self, gameState: GameState) -> None:
        super().__init__(gameState)
        self.food = gameState.getFood()

    def isGoalState(self, state: Cell) -> bool:
        raise NotImplementedError


class ClosestDotSearchAgent:
    def findPathToClosestDot(self, gameState: GameState) -> list[str]:
        """The fewest actions that lead from Pacman to a dot."""
        raise NotImplementedError
