"""The better value is worked out, and never kept."""

import math


def minimax(game, state):
    if game.is_over(state):
        return game.utility(state), None
    sign = 1 if game.max_to_move(state) else -1
    best, choice = -sign * math.inf, game.moves(state)[0]
    for move in game.moves(state):
        (max if sign > 0 else min)(best, minimax(game, game.play(state, move))[0])
    return best, choice
