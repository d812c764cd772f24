"""Negamax negates its bounds without exchanging them."""

import math


def negamax(game, state, colour, alpha, beta):
    if game.is_over(state):
        return colour * game.utility(state), None
    choice = None
    for move in game.moves(state):
        score = -negamax(game, game.play(state, move), -colour, -alpha, -beta)[0]
        if score > alpha:
            alpha, choice = score, move
        if alpha >= beta:
            break
    return alpha, choice


def alpha_beta(game, state):
    colour = 1 if game.max_to_move(state) else -1
    score, move = negamax(game, state, colour, -math.inf, math.inf)
    return colour * score, move
