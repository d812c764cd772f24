"""A match of Pacman, and the referee who replays the recorded moves by our rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Annotated, NamedTuple

from pydantic import Field

from grader.kinds.base import Garbled
from grader.kinds.pacman.generators import arena, field
from grader.sandbox.inside.harnesses.play import CRASH
from grader.sandbox.inside.interfaces.cs188_pacman import ACTIONS
from grader.sandbox.inside.matches import Result, Step, is_over
from searchlab.pacman import Board, Position, game

MOST_MOVES = 1_000
Games = Annotated[int, Field(ge=1, le=1_000)]


@dataclass(frozen=True)
class Match:
    games: tuple[tuple[tuple[str, ...], int], ...]
    """Each one's board, and the seed of its ghosts. Play stops early once the results are clear."""

    @classmethod
    def on(cls, boards: Sequence[Board], rng: Random) -> "Match":
        return cls(tuple((board.rows, rng.getrandbits(64)) for board in boards))


def fields(rng: Random, games: Games = 10) -> Match:
    """Each game is on open ground of its own."""
    return Match.on([field(rng) for _ in range(games)], rng)


def arenas(rng: Random, games: Games = 10) -> Match:
    """Each game is in a maze of its own."""
    return Match.on([arena(rng) for _ in range(games)], rng)


class Played(NamedTuple):
    board: Board
    actions: list[str]
    positions: list[Position]
    """At the start, and after each round."""
    ending: str
    """`won`, `lost`, `crashed` or `unfinished`."""

    @property
    def result(self) -> Result:
        crashes = 1 if self.ending == "crashed" else 0
        return Result(self.ending == "won", self.positions[-1].score, len(self.actions) + crashes)


@lru_cache(maxsize=4)
def refereed(match: Match, records: tuple[str, ...], steps: tuple[Step, ...]) -> list[Played]:
    """The games as they really went. Raises Garbled if one breaks a rule, or is missing or extra."""
    played: list[Played] = []
    while not is_over([each.result for each in played], steps, len(match.games)):
        if len(played) == len(records):
            raise Garbled
        rows, seed = match.games[len(played)]
        played.append(_replayed(Board(rows), seed, records[len(played)]))
    if len(played) != len(records):
        raise Garbled
    return played


def _replayed(board: Board, seed: int, record: str) -> Played:
    try:
        actions = [ACTIONS[letter] for letter in record.removesuffix(CRASH)[: MOST_MOVES + 1]]
        waiting = iter(actions)
        positions = [board.start, *game(board, seed, min(len(actions), MOST_MOVES), lambda _: next(waiting))]
    except KeyError:
        raise Garbled from None
    ending = positions[-1].result or ("crashed" if record.endswith(CRASH) else "unfinished")
    if len(positions) != len(actions) + 1 or (ending == "unfinished" and len(actions) < MOST_MOVES):
        raise Garbled
    return Played(board, actions, positions, ending)
