"""Pacman's world as the objects that code written for the CS188 projects expects."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from searchlab.pacman import REVERSE, STOP, VECTORS, Board, Cell, Point, Position

_AROUND = ("North", "East", "South", "West")


def _turned(quarters: int) -> dict[str, str]:
    return {way: _AROUND[(place + quarters) % 4] for place, way in enumerate(_AROUND)} | {STOP: STOP}


class Directions:
    NORTH, EAST, SOUTH, WEST = _AROUND
    STOP = "Stop"
    RIGHT, REVERSE, LEFT = map(_turned, (1, 2, 3))


@lru_cache(maxsize=4096)
def _in_order(cells: frozenset[Cell]) -> list[Cell]:
    return sorted(cells)


class Grid:
    """`grid[x][y]` is True or False. Most code only lists the cells, so columns are built on first use."""

    __slots__ = ("__dict__", "_cells", "_columns", "height", "width")

    def __init__(
        self, width: int, height: int, initialValue: bool = False, cells: frozenset[Cell] = frozenset()
    ) -> None:
        self.width, self.height, self._cells = width, height, cells
        self._columns = [[True] * height for _ in range(width)] if initialValue else None

    @property
    def data(self) -> list[list[bool]]:
        if self._columns is None:
            self._columns = [[False] * self.height for _ in range(self.width)]
            for x, y in self._cells:
                self._columns[x][y] = True
        return self._columns

    @data.setter
    def data(self, columns: list[list[bool]]) -> None:
        self._columns = columns

    def __getitem__(self, x: int) -> list[bool]:
        return (self._columns or self.data)[x]

    def __setitem__(self, x: int, column: list[bool]) -> None:
        self.data[x] = column

    def __iter__(self) -> Iterator[list[bool]]:
        return iter(self.data)

    def __eq__(self, other: object) -> bool:
        return bool(self.data == getattr(other, "data", None))

    def __hash__(self) -> int:
        return hash(tuple(self.asList()))

    def __str__(self) -> str:
        rows = ("".join(str(column[y])[0] for column in self.data) for y in range(self.height))
        return "\n".join(reversed(list(rows)))

    def copy(self) -> "Grid":
        other = Grid(self.width, self.height, cells=self._cells)
        if self._columns is not None:
            other.data = [column[:] for column in self._columns]
        return other

    deepCopy = copy

    def shallowCopy(self) -> "Grid":
        other = Grid(self.width, self.height)
        other.data = self.data
        return other

    def count(self, item: bool = True) -> int:
        return len(self.asList(item))

    def asList(self, key: bool = True) -> list[Cell]:
        if self._columns is None and key is True:
            return _in_order(self._cells)[:]
        return [(x, y) for x, column in enumerate(self.data) for y, held in enumerate(column) if held == key]

    def packBits(self) -> tuple[int, ...]:
        """A hashable value that only equal grids share."""
        return self.width, self.height, sum(1 << x * self.height + y for x, y in self.asList())


class Configuration:
    def __init__(self, pos: Point, direction: str) -> None:
        self.pos, self.direction = pos, direction

    def getPosition(self) -> Point:
        return self.pos

    def getDirection(self) -> str:
        return self.direction

    def isInteger(self) -> bool:
        return not (self.pos[0] % 1 or self.pos[1] % 1)

    def generateSuccessor(self, vector: Point) -> "Configuration":
        heading = Actions.vectorToDirection(vector) if any(vector) else self.direction
        return Configuration((self.pos[0] + vector[0], self.pos[1] + vector[1]), heading)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Configuration) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.pos, self.direction))


class AgentState:
    __slots__ = ("__dict__", "_home", "configuration", "isPacman", "scaredTimer")

    def __init__(
        self, home: Point, at: Point, heading: str, scared: int = 0, is_pacman: bool = False
    ) -> None:
        self._home, self.configuration = home, Configuration(at, heading)
        self.scaredTimer, self.isPacman = scared, is_pacman

    @property
    def start(self) -> Configuration:
        return Configuration(self._home, STOP)

    def getPosition(self) -> Point:
        return self.configuration.pos

    def getDirection(self) -> str:
        return self.configuration.direction

    def copy(self) -> "AgentState":
        return AgentState(
            self._home, self.getPosition(), self.getDirection(), self.scaredTimer, self.isPacman
        )

    def __eq__(self, other: object) -> bool:
        alike = isinstance(other, AgentState) and self.configuration == other.configuration
        return alike and self.scaredTimer == getattr(other, "scaredTimer", None)

    def __hash__(self) -> int:
        return hash((self.configuration, self.scaredTimer))


class Actions:
    _directions = VECTORS.copy()
    _directionsAsList = tuple(VECTORS.items())
    TOLERANCE = 0.001

    @staticmethod
    def reverseDirection(action: str) -> str:
        return REVERSE.get(action, action)

    @staticmethod
    def directionToVector(direction: str, speed: float = 1.0) -> Point:
        dx, dy = VECTORS[direction]
        return dx * speed, dy * speed

    @staticmethod
    def vectorToDirection(vector: Sequence[float]) -> str:
        x, y = ((part > 0) - (part < 0) for part in vector)
        return next(way for way, step in VECTORS.items() if step == ((0, y) if y else (x, 0)))

    @staticmethod
    def getSuccessor(position: Point, action: str) -> Point:
        dx, dy = Actions.directionToVector(action)
        return position[0] + dx, position[1] + dy

    @staticmethod
    def getPossibleActions(config: Configuration, walls: Grid) -> list[str]:
        if not config.isInteger():
            return [config.direction]
        x, y = map(int, config.pos)
        return [action for action, (dx, dy) in VECTORS.items() if not walls[x + dx][y + dy]]

    @staticmethod
    def getLegalNeighbors(position: Point, walls: Grid) -> list[Cell]:
        x, y = (int(part + 0.5) for part in position)
        around = ((x + dx, y + dy) for dx, dy in VECTORS.values())
        return [
            (x, y) for x, y in around if 0 <= x < walls.width and 0 <= y < walls.height and not walls[x][y]
        ]


class Layout:
    __slots__ = ("__dict__", "layoutText", "totalFood")

    def __init__(self, layoutText: Sequence[str]) -> None:
        self.board = board = Board(tuple(layoutText))
        self.layoutText, self.totalFood = list(layoutText), len(board.start.dots)
        self.width, self.height = board.width, board.height
        self.walls = Grid(self.width, self.height, cells=board.walls)
        self.food = Grid(self.width, self.height, cells=board.start.dots)
        self.capsules = sorted(board.start.capsules)

    def getNumGhosts(self) -> int:
        return len(self.board.start.ghosts)

    def isWall(self, pos: Cell) -> bool:
        return self.walls[pos[0]][pos[1]]


class GameState:
    """Agent 0 is Pacman, and the others are ghosts. As in a list, agent -1 is the last."""

    layout: Layout
    _position: Position
    _food: Grid | None = None

    @classmethod
    def of(cls, layout: Layout, position: Position) -> "GameState":
        state = cls()
        state.layout, state._position = layout, position
        return state

    def initialize(self, layout: Layout, numGhostAgents: int = 1000) -> None:
        start = layout.board.start
        self.layout, self._position = layout, start._replace(ghosts=start.ghosts[:numGhostAgents])

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        position, board = self._position, self.layout.board
        if position.result:
            return []
        if index := range(self.getNumAgents())[agentIndex]:
            return list(board.ghost_moves(position.ghosts[index - 1]))
        return list(board.moves[position.at])

    def generateSuccessor(self, agentIndex: int, action: str) -> "GameState":
        if self._position.result:
            raise ValueError("the game is over, so this state has no successor")
        if action not in self.getLegalActions(agentIndex):
            raise ValueError(f"{action!r} is not a legal action of agent {agentIndex}")
        if index := range(self.getNumAgents())[agentIndex]:
            return self.of(self.layout, self.layout.board.after_ghost(self._position, index - 1, action))
        return self.of(self.layout, self.layout.board.after_pacman(self._position, action))

    def getLegalPacmanActions(self) -> list[str]:
        return self.getLegalActions(0)

    def generatePacmanSuccessor(self, action: str) -> "GameState":
        return self.generateSuccessor(0, action)

    def getNumAgents(self) -> int:
        return 1 + len(self._position.ghosts)

    def getPacmanState(self) -> AgentState:
        return AgentState(self.layout.board.start.at, self._position.at, self._position.heading, 0, True)

    def getPacmanPosition(self) -> Cell:
        return self._position.at

    def getGhostStates(self) -> list[AgentState]:
        homes = self.layout.board.start.ghosts
        return [AgentState(homes[index].at, *ghost) for index, ghost in enumerate(self._position.ghosts)]

    def getGhostState(self, agentIndex: int) -> AgentState:
        if agentIndex == 0:
            raise ValueError("agent 0 is Pacman, not a ghost")
        return self.agentStates[agentIndex]

    def getGhostPosition(self, agentIndex: int) -> Point:
        return self.getGhostState(agentIndex).getPosition()

    def getGhostPositions(self) -> list[Point]:
        return [ghost.at for ghost in self._position.ghosts]

    def getScore(self) -> float:
        return float(self._position.score)

    def getCapsules(self) -> list[Cell]:
        return sorted(self._position.capsules)

    def getNumFood(self) -> int:
        return len(self._position.dots)

    def getFood(self) -> Grid:
        if self._food is None:
            self._food = Grid(self.layout.width, self.layout.height, False, self._position.dots)
        return self._food

    def getWalls(self) -> Grid:
        return self.layout.walls

    def hasFood(self, x: int, y: int) -> bool:
        return self.getFood()[x][y]

    def hasWall(self, x: int, y: int) -> bool:
        return self.layout.walls[x][y]

    def isWin(self) -> bool:
        return self._position.result == "won"

    def isLose(self) -> bool:
        return self._position.result == "lost"

    def deepCopy(self) -> "GameState":
        return self.of(self.layout, self._position)

    def __deepcopy__(self, memo: Any) -> "GameState":
        return self.deepCopy()

    @property
    def data(self) -> "GameState":
        """Code may go through this for `layout`, `food`, `capsules`, `score` and `agentStates`."""
        return self

    food, capsules = property(getFood), property(getCapsules)
    _win, _lose = property(isWin), property(isLose)

    @property
    def score(self) -> int:
        return self._position.score

    @score.setter
    def score(self, score: int) -> None:
        self._position = self._position._replace(score=score)

    @property
    def agentStates(self) -> list[AgentState]:
        return [self.getPacmanState(), *self.getGhostStates()]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameState) and self._position == other._position

    def __hash__(self) -> int:
        return hash(self._position)
