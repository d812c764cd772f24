"""One function scores a state for the player to move, and negates on the way up."""

import math

from searchlab.protocols import Game, M, S


def negamax(
    game: Game[S, M], state: S, colour: int, window: tuple[float, float] | None
) -> tuple[float, M | None]:
    if game.is_over(state):
        return colour * game.utility(state), None
    best, choice = -math.inf, None
    for move in game.moves(state):
        inner = window and (-window[1], -max(window[0], best))
        score = -negamax(game, game.play(state, move), -colour, inner)[0]
        if choice is None or score > best:
            best, choice = score, move
        if window and best >= window[1]:
            break
    return best, choice


def solve(game: Game[S, M], state: S, window: tuple[float, float] | None) -> tuple[float, M | None]:
    colour = 1 if game.max_to_move(state) else -1
    score, move = negamax(game, state, colour, window)
    return colour * score, move


def minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    return solve(game, state, None)


def alpha_beta(game: Game[S, M], state: S) -> tuple[float, M | None]:
    return solve(game, state, (-math.inf, math.inf))
