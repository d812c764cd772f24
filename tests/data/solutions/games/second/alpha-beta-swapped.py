"""The recursive call lists the bounds the other way round."""

import math


def alpha_beta(game, state, alpha=-math.inf, beta=math.inf):
    if game.is_over(state):
        return game.utility(state), None
    found = []
    for move in game.moves(state):
        found.append((alpha_beta(game, game.play(state, move), beta, alpha)[0], move))
        if game.max_to_move(state):
            alpha = max(alpha, found[-1][0])
        else:
            beta = min(beta, found[-1][0])
        if alpha >= beta:
            break
    return (max if game.max_to_move(state) else min)(found, key=lambda pair: pair[0])
