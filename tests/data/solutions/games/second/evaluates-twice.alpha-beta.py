"""Searches a move again when it improves on alpha."""

import math


def negamax(game, state, colour, alpha, beta):
    if game.is_over(state):
        return colour * game.utility(state), None
    choice = None
    for move in game.moves(state):
        after = game.play(state, move)
        if -negamax(game, after, -colour, -beta, -alpha)[0] > alpha:
            alpha, choice = -negamax(game, after, -colour, -beta, -alpha)[0], move
        if alpha >= beta:
            break
    return alpha, choice


def alpha_beta(game, state):
    colour = 1 if game.max_to_move(state) else -1
    score, move = negamax(game, state, colour, -math.inf, math.inf)
    return colour * score, move
