"""Pacman's boards and rules.

A cell is (x, y), with (0, 0) at the bottom left. In a board's text the first row is the top, `%` is a wall,
`.` a dot, `o` a capsule, `P` Pacman and `G` a ghost.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

Cell = tuple[int, int]
Point = tuple[float, float]
"""A scared ghost moves half a cell at a time."""
FoodState = tuple[Cell, frozenset[Cell]]
"""Where Pacman is, and the dots that are left."""

STOP = "Stop"
VECTORS = {"West": (-1, 0), STOP: (0, 0), "East": (1, 0), "North": (0, 1), "South": (0, -1)}
REVERSE = {"West": "East", "East": "West", "North": "South", "South": "North", STOP: STOP}
DOT, GHOST, WIN, CAUGHT = 10, 200, 500, -500
SCARED_MOVES = 40
REACH = 0.7


class Ghost(NamedTuple):
    at: Point
    heading: str = STOP
    scared: int = 0
    """For so many more of its own moves."""


class Position(NamedTuple):
    at: Cell
    heading: str
    ghosts: tuple[Ghost, ...]
    dots: frozenset[Cell]
    capsules: frozenset[Cell]
    score: int = 0
    result: str = ""
    """Empty while the game goes on, and then `won` or `lost`."""


@dataclass(frozen=True)
class Board:
    rows: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Raises ValueError unless there is one Pacman, inside a wall, who can reach every dot."""
        board = cls(tuple(line.strip() for line in text.strip().splitlines()))
        if len({len(row) for row in board.rows}) != 1:
            raise ValueError("the rows of the board must all have the same length")
        if odd := set("".join(board.rows)) - set("%.oPG "):
            raise ValueError(f"the board holds {min(odd)!r}; use only `%`, `.`, `o`, `P`, `G` and spaces")
        if set(board.rows[0] + board.rows[-1] + "".join(row[0] + row[-1] for row in board.rows)) != {"%"}:
            raise ValueError("the board needs a border of `%`")
        if len(board.cells("P")) != 1:
            raise ValueError("the board needs exactly one `P`")
        if cut_off := set(board.cells(".G")) - board.distances(board.start.at).keys():
            raise ValueError(f"Pacman cannot reach {min(cut_off)}")
        return board

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def corners(self) -> frozenset[Cell]:
        return frozenset((x, y) for x in (1, self.width - 2) for y in (1, self.height - 2))

    def cells(self, signs: str) -> list[Cell]:
        """Those that hold one of the signs, in order of x and then y."""
        return [(x, y) for x in range(self.width) for y, row in enumerate(self.rows[::-1]) if row[x] in signs]

    @cached_property
    def walls(self) -> frozenset[Cell]:
        return frozenset(self.cells("%"))

    @cached_property
    def moves(self) -> dict[Cell, dict[str, Cell]]:
        """For each open cell, where each of Pacman's legal actions leads."""
        return {
            (x, y): {
                action: (x + dx, y + dy)
                for action, (dx, dy) in VECTORS.items()
                if (x + dx, y + dy) not in self.walls
            }
            for x, y in self.cells(".oPG ")
        }

    def distances(self, source: Cell) -> dict[Cell, int]:
        """The fewest steps to each cell that can be reached, the nearest first."""
        steps, found = {source: 0}, [source]
        for cell in found:  # grows as cells are found
            for other in self.moves[cell].values():
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    found.append(other)
        return steps

    @cached_property
    def start(self) -> Position:
        ghosts = tuple(map(Ghost, self.cells("G")))
        dots, capsules = frozenset(self.cells(".")), frozenset(self.cells("o"))
        return Position(self.cells("P")[0], STOP, ghosts, dots, capsules)

    def after_pacman(self, position: Position, action: str) -> Position:
        """He moves, eats, and then meets any ghost. Raises KeyError if the action is not legal."""
        at, heading, ghosts, dots, capsules, score, result = position
        at, score = self.moves[at][action], score - 1
        if at in dots:
            dots, score = dots - {at}, score + DOT
            if not dots:
                score, result = score + WIN, "won"
        elif at in capsules:
            capsules = capsules - {at}
            ghosts = tuple(ghost._replace(scared=SCARED_MOVES) for ghost in ghosts)
        moved = Position(at, heading if action == STOP else action, ghosts, dots, capsules, score, result)
        for index in range(len(ghosts)):
            moved = self._after_meeting(moved, index)
        return moved

    def ghost_moves(self, ghost: Ghost) -> dict[str, Ghost]:
        """What each of its legal actions makes of it."""
        if (moves := self._ghost_moves.get(ghost)) is None:
            moves = self._ghost_moves[ghost] = {way: _moved(ghost, way) for way in self._ghost_actions(ghost)}
        return moves

    def after_ghost(self, position: Position, index: int, action: str) -> Position:
        """`index` is 0 for the first ghost. Raises KeyError if the action is not legal."""
        at, heading, ghosts, dots, capsules, score, result = position
        ghosts = (*ghosts[:index], self.ghost_moves(ghosts[index])[action], *ghosts[index + 1 :])
        return self._after_meeting(Position(at, heading, ghosts, dots, capsules, score, result), index)

    @cached_property
    def _ghost_moves(self) -> dict[Ghost, dict[str, Ghost]]:
        return {}

    def _ghost_actions(self, ghost: Ghost) -> list[str]:
        """A ghost never stops, turns only on a cell, and turns back only in a dead end."""
        x, y = ghost.at
        if x % 1 or y % 1:
            return [ghost.heading]
        ways = [action for action in self.moves[int(x), int(y)] if action != STOP]
        return [way for way in ways if way != REVERSE[ghost.heading]] or ways

    def _after_meeting(self, position: Position, index: int) -> Position:
        ghosts, (x, y) = position.ghosts, position.at
        (ghost_x, ghost_y), _, scared = ghosts[index]
        if abs(ghost_x - x) + abs(ghost_y - y) > REACH:
            return position
        if scared:
            ghosts = (*ghosts[:index], self.start.ghosts[index], *ghosts[index + 1 :])
            return position._replace(ghosts=ghosts, score=position.score + GHOST)
        if position.result == "won":
            return position
        return position._replace(score=position.score + CAUGHT, result="lost")


def _moved(ghost: Ghost, action: str) -> Ghost:
    (x, y), (dx, dy), speed = ghost.at, VECTORS[action], 0.5 if ghost.scared else 1.0
    x, y = x + dx * speed, y + dy * speed
    if ghost.scared == 1:
        x, y = int(x + 0.5), int(y + 0.5)
    return Ghost((x, y), action, max(0, ghost.scared - 1))


def game(board: Board, seed: int, most_moves: int, choose: Callable[[Position], str]) -> Iterator[Position]:
    """The position after each round. The ghosts move at random, by a generator that is theirs alone."""
    position, chance = board.start, Random(seed)
    for _ in range(most_moves):
        position = board.after_pacman(position, choose(position))
        for index, ghost in enumerate(position.ghosts):
            if not position.result:
                actions = list(board.ghost_moves(ghost))
                position = board.after_ghost(position, index, actions[int(chance.random() * len(actions))])
        yield position
        if position.result:
            return


class Eating:
    """The problem of eating every dot in the fewest steps, with no ghost about."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.start: FoodState = board.start.at, board.start.dots
        self._distances = {dot: board.distances(dot) for dot in board.start.dots}
        self.remaining = cache(self._remaining)
        """The fewest steps from a state to a goal."""

    def is_goal(self, state: FoodState) -> bool:
        return not state[1]

    def successors(self, state: FoodState) -> list[tuple[FoodState, float]]:
        return [(self.after(state, action), 1) for action in self.board.moves[state[0]] if action != STOP]

    def after(self, state: FoodState, action: str) -> FoodState:
        """Raises KeyError if the action is not legal."""
        at, dots = self.board.moves[state[0]][action], state[1]
        return at, dots - {at} if at in dots else dots

    def _remaining(self, state: FoodState) -> int:
        at, dots = state
        return min(
            (self._distances[dot][at] + self.remaining((dot, dots - {dot})) for dot in dots), default=0
        )
