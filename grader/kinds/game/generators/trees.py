"""Game trees and tic-tac-toe positions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from random import Random
from typing import Annotated, Any

from pydantic import Field

from grader.kinds.game import examples
from grader.kinds.game.case import GameCase
from grader.rules.graph import MOST_STATES
from searchlab.tictactoe import TicTacToe
from searchlab.tree import Tree


def uneven_trees(
    rng: Random,
    depth: Annotated[int, Field(ge=0, le=100)] = 4,
    branching: Annotated[int, Field(ge=1, le=1_000)] = 3,
    highest: int = 20,
    scale: float = 1,
    max_first: bool | None = None,
) -> Tree:
    """Leaves are from -highest to highest, times scale; a small range gives many ties."""

    nodes = count(1)

    def grown(level: int) -> Any:
        if next(nodes) > MOST_STATES:
            raise ValueError(f"the tree has more than the limit of {MOST_STATES:,} nodes; lower `depth`")
        if level == depth or (level and rng.random() < 0.15):
            return rng.randint(-highest, highest) * scale
        width = rng.choice(
            [1, *range(2, branching + 1), *range(2, branching + 1)] if level else [2, branching]
        )
        return [grown(level + 1) for _ in range(width)]

    return Tree.parse(grown(0), rng.random() < 0.5 if max_first is None else max_first)


def midgame_trees(rng: Random, depth: Annotated[int, Field(ge=0, le=100)] = 3) -> GameCase:
    """The position to search is not the game's start."""
    return replace(GameCase.of(uneven_trees(rng, depth)), midgame=True)


def traps(rng: Random) -> Iterator[Tree]:
    """A tree for each well-known mistake, player and direction, so that catching it is not luck."""
    for nested in examples.ORDINARY[2:]:
        for tree in (nested, examples.mirrored(nested)):
            yield from examples.for_both_players(tree, rng.randint(1, 5))
    for nested in examples.CUTS:
        for tree in (nested, examples.mirrored(nested)):
            yield from examples.for_both_players(tree, rng.randint(1, 5) * examples.FINE)


def transpositions(rng: Random) -> Iterator[Tree]:
    """Two lines of play reach one position, so a table that takes a bound for a value goes wrong."""
    for sign, reverse, rival in product((1, -1), (False, True), (False, True)):
        yield examples.transposition(sign * rng.randint(2, 9), reverse, rival)


def large_values(rng: Random) -> Iterator[Tree]:
    """Beyond any number that a program might take for infinity."""
    for nested in examples.LARGE[-2:]:
        yield from examples.for_both_players(nested, rng.choice([1e106, 2e106, 1e107]))
    yield from (uneven_trees(rng, depth=3, scale=scale) for scale in (10**9, 10**19, 1e200))


def finished(rng: Random) -> Iterator[Tree | TicTacToe]:
    """The game is over already."""
    yield from (Tree.parse(rng.randint(1, 20), max_first) for max_first in (True, False))
    yield TicTacToe(_played(rng, 9))


def tic_tac_toe(rng: Random, marks: int = 4) -> TicTacToe:
    """An unfinished position after random moves."""
    if not 0 <= marks <= 8:
        raise ValueError("`marks` must be from 0 to 8")
    while TicTacToe().is_over(board := _played(rng, marks)):
        pass
    return TicTacToe(board)


def _played(rng: Random, marks: int) -> str:
    game = TicTacToe()
    board = game.start
    while 9 - board.count(".") < marks and not game.is_over(board):
        board = game.play(board, rng.choice(game.moves(board)))
    return board
