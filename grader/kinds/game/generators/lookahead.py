"""Trees and real games to search to a limited depth."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Annotated, Any

from pydantic import Field

from grader.kinds.game.case import GameCase
from grader.kinds.game.generators import trees as games
from grader.kinds.game.lookahead.case import LookaheadCase
from grader.kinds.game.lookahead.examples import limited, lowered_bounds
from searchlab.checkers import Checkers, piece_score
from searchlab.counters import Counters, heap_score
from searchlab.othello import Othello, disc_score
from searchlab.tictactoe import TicTacToe, square_score

Call = tuple[Any, ...]
"""A game, a state, a depth and an evaluation function."""


def trees(
    rng: Random,
    depth: Annotated[int, Field(ge=0, le=100)] = 3,
    branching: Annotated[int, Field(ge=1, le=1_000)] = 3,
    highest: int = 20,
    noise: int = 8,
) -> LookaheadCase:
    """Values are from -highest to highest. A guess is within `noise` of the state's value in the search."""
    tree = games.uneven_trees(rng, depth + 1, branching, highest)
    case = LookaheadCase.on_tree(
        tree, depth, {name: rng.randint(-highest, highest) for name in tree.children}, {}
    )
    values = [case.true_values[node] for node in range(len(case.moves))]
    return replace(case, guesses=tuple(value + rng.randint(-noise, noise) for value in values))


def traps(rng: Random) -> Iterator[LookaheadCase]:
    """The trees of `games.traps`, and a few more, each cut short at its deepest leaves."""
    yield from (limited(GameCase.of(tree), reverse=True) for tree in games.traps(rng))
    yield from (limited(case, reverse) for case in lowered_bounds() for reverse in (False, True))


def large_values(rng: Random) -> Iterator[LookaheadCase]:
    """The same for `games.large_values`."""
    yield from (limited(GameCase.of(tree), reverse=True) for tree in games.large_values(rng))


def tic_tac_toe(rng: Random, marks: int = 3, depth: int = 3) -> Call:
    return TicTacToe(), games.tic_tac_toe(rng, marks).start, depth, square_score


def othello(
    rng: Random,
    moves: Annotated[int, Field(ge=0, le=500)] = 6,
    depth: Annotated[int, Field(ge=0, le=100)] = 2,
) -> Call:
    """The position after random moves."""
    return Othello(), _played(rng, Othello(), Othello.start, moves), depth, disc_score


def checkers(
    rng: Random,
    start: str = "",
    moves: Annotated[int, Field(ge=0, le=500)] = 6,
    depth: Annotated[int, Field(ge=0, le=100)] = 3,
) -> Call:
    """The position after random moves. `start` is a board and a player, with a space between."""
    if start and not re.fullmatch(r"[.bwBW]{32} [bw]", start):
        raise ValueError("`start` must be 32 squares, each one of `.bwBW`, then a space, then `b` or `w`")
    state = tuple(start.split()) or Checkers.start
    return Checkers(), _played(rng, Checkers(), state, moves), depth, piece_score


def checkers_kings(rng: Random, depth: Annotated[int, Field(ge=0, le=100)] = 5) -> Call:
    """Kings can go back, so a position recurs at several depths."""
    board = "...." + "".join(rng.sample("BW" + rng.choice("bw") + "." * 21, 24)) + "...."
    return Checkers(), (board, rng.choice("bw")), depth, piece_score


def counters(rng: Random, depth: Annotated[int, Field(ge=0, le=8)] = 5) -> Iterator[Call]:
    """Heaps on which, at depth 5, a table that ignores the depth goes wrong in either order of moves."""
    heap = 12 * rng.randint(2, 8)  # the estimates repeat, so the secret changes no value
    for more, max_first in ((0, True), (3, True), (6, False), (9, False)):
        yield Counters(), (heap + more, max_first), depth, heap_score


def chess(
    rng: Random,
    start: str = "",
    moves: Annotated[int, Field(ge=0, le=500)] = 4,
    depth: Annotated[int, Field(ge=0, le=100)] = 2,
) -> Call:
    """The position after random moves from a FEN. The case set needs `requires = "chess"`."""
    from searchlab.chessgame import Chess, material

    state = " ".join(start.split()[:4]) or Chess.start
    return Chess(), _played(rng, Chess(), state, moves), depth, material


def _played(rng: Random, game: Any, state: Any, moves: int) -> Any:
    """Stops short of the end of the game."""
    for _ in range(moves):
        if game.is_over(state) or game.is_over(after := game.play(state, rng.choice(game.moves(state)))):
            break
        state = after
    return state
