"""Values are streamed by generators, and a cut is the stream ending early."""

import math
from collections.abc import Iterator

from searchlab.protocols import Game, M, S


def decide(game: Game[S, M], state: S, stream: Iterator[tuple[float, M]]) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    sign = -1 if game.max_to_move(state) else 1
    return min(stream, key=lambda pair: sign * pair[0])


def every(game: Game[S, M], state: S) -> Iterator[tuple[float, M]]:
    for move in game.moves(state):
        yield minimax(game, game.play(state, move))[0], move


def until_cut(game: Game[S, M], state: S, floor: float, ceiling: float) -> Iterator[tuple[float, M]]:
    for move in game.moves(state):
        if floor >= ceiling:
            return
        child = game.play(state, move)
        value, _ = decide(game, child, until_cut(game, child, floor, ceiling))
        yield value, move
        if game.max_to_move(state):
            floor = max(floor, value)
        else:
            ceiling = min(ceiling, value)


def minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    return decide(game, state, every(game, state))


def alpha_beta(game: Game[S, M], state: S) -> tuple[float, M | None]:
    return decide(game, state, until_cut(game, state, -math.inf, math.inf))
