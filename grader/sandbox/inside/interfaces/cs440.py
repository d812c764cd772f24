"""The maze of Illinois's CS440, with the members of every edition."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from types import SimpleNamespace
from typing import Any

from ..plain import as_number
from ..recorders.search import SearchRecorder
from ..watch import Watched
from .plain_data import path_from

Cell = tuple[int, int]
SYMBOLS = str.maketrans("#SG.", "%P. ")


class Maze(Watched):
    """One call of `neighbors` or `getNeighbors` is one expansion."""

    def __init__(self, case: SearchRecorder) -> None:
        def steps_from(cell: Cell) -> list[Cell]:
            try:
                return [target for target, _ in case.successors(cell)]
            except ValueError:  # a wall, or a cell that cannot be reached
                row, col = cell
                around = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
                return [each for each in around if self.navigable(*each)]

        self.steps_from = steps_from
        self.mazeRaw: list[list[str]] = [[*row] for row in case.maze.translate(SYMBOLS).split("\n")]
        self.rows, self.cols = len(self.mazeRaw), len(self.mazeRaw[0])
        self.size = SimpleNamespace(x=self.cols, y=self.rows)
        self.legend = SimpleNamespace(wall="%", start="P", waypoint=".")
        self.start, self.waypoints = case.start, tuple(case.goals)
        self.states_explored = 0

    # From 2021 on

    def __getitem__(self, cell: Cell) -> str:
        return self.mazeRaw[cell[0]][cell[1]]

    def indices(self) -> Iterator[Cell]:
        return product(range(self.rows), range(self.cols))

    def navigable(self, i: int, j: int) -> bool:
        return 0 <= i < self.rows and 0 <= j < self.cols and self.mazeRaw[i][j] != "%"

    def neighbors(self, i: int, j: int) -> tuple[Cell, ...]:
        return tuple(self.getNeighbors(i, j))

    def validate_path(self, path: Sequence[Cell]) -> str | None:
        if not path or tuple(path[0]) != self.start or tuple(path[-1]) not in self.waypoints:
            return "the path must lead from the start to a waypoint"
        if not all(self.navigable(*cell) for cell in path):
            return "the path goes through a wall"
        if any(abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1 for a, b in pairwise(path)):
            return "the path skips a cell"
        return None

    # Up to 2020

    def getStart(self) -> Cell:
        return self.start  # type: ignore[no-any-return]

    def setStart(self, start: Cell) -> None:
        self.start = start

    def getObjectives(self) -> list[Cell]:
        return [*self.waypoints]

    def setObjectives(self, objectives: Sequence[Cell]) -> None:
        self.waypoints = tuple(objectives)

    def getDimensions(self) -> tuple[int, int]:
        return self.rows, self.cols

    def getStatesExplored(self) -> int:
        return self.states_explored

    def getNeighbors(self, row: int, col: int) -> list[Cell]:
        self.states_explored += 1
        return self.steps_from((row, col))

    def isWall(self, row: int, col: int) -> bool:
        return self.mazeRaw[row][col] == "%"

    def isObjective(self, row: int, col: int) -> bool:
        return (row, col) in self.waypoints

    def isValidMove(self, row: int, col: int) -> bool:
        return self.navigable(row, col)

    def isValidPath(self, path: Sequence[Cell]) -> str:
        return self.validate_path(path) or "Valid"


def search(function: Any, case: SearchRecorder) -> Any:
    answer = function(Maze(case))
    if isinstance(answer, tuple | list) and len(answer) == 2 and as_number(answer[1]) is not None:
        answer = answer[0]  # up to 2019, the student's own count of states follows the path
    return path_from(answer, case)
