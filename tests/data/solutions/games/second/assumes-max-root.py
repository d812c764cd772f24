"""Negamax always starts with colour 1."""

import math


def negamax(game, state, colour, alpha, beta):
    if game.is_over(state):
        return colour * game.utility(state), None
    choice = None
    for move in game.moves(state):
        score = -negamax(game, game.play(state, move), -colour, -beta, -alpha)[0]
        if score > alpha:
            alpha, choice = score, move
        if alpha >= beta:
            break
    return alpha, choice


def alpha_beta(game, state):
    return negamax(game, state, 1, -math.inf, math.inf)
