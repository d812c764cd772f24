"""Every position that play can reach, what each is worth, and the generators of cases.

A case holds many calls, since there are tens of thousands. A failing one is shrunk to a single call.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Annotated

from pydantic import Field

from grader.kinds.game.case import GameCase
from grader.rules.game_tree import true_values
from grader.sandbox.inside.harnesses.cs50_tictactoe import Call
from searchlab.tictactoe import Board, TicTacToe

GAME = TicTacToe()
Marks = Annotated[int, Field(ge=0, le=9)]


@dataclass(frozen=True)
class Calls:
    calls: tuple[Call, ...]
    skims: bool = False
    """Whether only answers that are given without a search are looked at."""

    @classmethod
    def on(cls, boards: Iterable[Board], skims: bool = False) -> "Calls":
        return cls(tuple((board, None) for board in boards), skims)


def marks_on(board: Board) -> int:
    return 9 - board.count(".")


@cache
def values() -> dict[Board, float]:
    """What each position is worth to X with best play."""
    game = GameCase.of(GAME)
    worth = true_values(game.tree)
    return {board: worth[node] for node, board in enumerate(game.states)}


def _boards(marks: int, over: bool = False) -> list[Board]:
    return [board for board in values() if marks_on(board) == marks and GAME.is_over(board) == over]


def every(rng: Random, fewest_marks: Marks = 0) -> Iterator[Calls]:
    """All positions with at least so many marks. The fullest come first, as they take least searching."""
    for marks in range(9, fewest_marks - 1, -1):
        yield from (Calls.on(boards) for over in (True, False) if (boards := _boards(marks, over)))


def unlike(rng: Random, most_marks: Marks = 4) -> Iterator[Calls]:
    """One of each group of positions that are rotations or reflections of each other, but the empty board."""
    for marks in range(min(most_marks, 8), 0, -1):
        groups = sorted({tuple(sorted(_images(board))) for board in _boards(marks)})
        yield Calls.on(map(rng.choice, groups))


def _images(board: Board) -> Iterator[Board]:
    for _ in range(4):
        board = board[6::-3] + board[7::-3] + board[8::-3]
        yield from (board, board[6:] + board[3:6] + board[:3])


def openings(rng: Random) -> Calls:
    """All positions with up to two marks, for the answers that code gives there without searching."""
    return Calls.on([*_boards(2), *_boards(1), *_boards(0)], skims=True)


def sample(rng: Random, marks: Annotated[int, Field(ge=1, le=8)] = 4, boards: int = 20) -> Calls:
    unfinished = _boards(marks)
    return Calls.on(rng.sample(unfinished, min(max(boards, 1), len(unfinished))))
