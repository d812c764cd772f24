"""Both in alpha-beta."""

import math


def negamax(game, state, colour, alpha, beta):
    if game.is_over(state):
        return colour * game.utility(state), None
    best, choice = -math.inf, None
    for move in game.moves(state):
        score = -negamax(game, game.play(state, move), -colour, -beta, -alpha)[0]
        if score > best:
            best, choice = score, move
        alpha = max(alpha, best)
        if alpha > beta:
            break
    return best, choice


def alpha_beta(game, state):
    return negamax(game, state, 1, -math.inf, math.inf)
