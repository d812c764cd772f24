"""Negamax with one bound instead of two."""

import math


def negamax(game, state, colour, bound):
    if game.is_over(state):
        return colour * game.utility(state), None
    best, choice = -math.inf, None
    for move in game.moves(state):
        score = -negamax(game, game.play(state, move), -colour, -best)[0]
        if score > best:
            best, choice = score, move
        if best >= bound:
            break
    return best, choice


def alpha_beta(game, state):
    colour = 1 if game.max_to_move(state) else -1
    score, move = negamax(game, state, colour, math.inf)
    return colour * score, move
