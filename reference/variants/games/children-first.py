"""Plays every move of a state before searching any, even the moves that are then cut."""

import math
import operator

from searchlab.protocols import Game, M, S


def children(game: Game[S, M], state: S) -> list[tuple[M, S, bool]]:
    played = [(move, game.play(state, move)) for move in game.moves(state)]
    return [(move, child, game.is_over(child)) for move, child in played]


def minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    scored = [
        (game.utility(child) if over else minimax(game, child)[0], move)
        for move, child, over in children(game, state)
    ]
    scored.sort(key=operator.itemgetter(0), reverse=game.max_to_move(state))
    return scored[0]


def alpha_beta(
    game: Game[S, M], state: S, bounds: tuple[float, float] = (-math.inf, math.inf)
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    scored = []
    for move, child, over in children(game, state):
        value = game.utility(child) if over else alpha_beta(game, child, bounds)[0]
        scored.append((value, move))
        low, high = bounds
        bounds = (max(low, value), high) if game.max_to_move(state) else (low, min(high, value))
        if bounds[0] >= bounds[1]:
            break
    scored.sort(key=operator.itemgetter(0), reverse=game.max_to_move(state))
    return scored[0]
