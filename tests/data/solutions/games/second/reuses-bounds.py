"""Fail-hard negamax, with a table that is keyed by the state alone."""

import math


def alpha_beta(game, state):
    seen = {}

    def negamax(node, alpha, beta):
        sign = 1 if game.max_to_move(node) else -1
        if game.is_over(node):
            return sign * game.utility(node), None
        if node not in seen:
            choice = None
            for move in game.moves(node):
                score = -negamax(game.play(node, move), -beta, -alpha)[0]
                if score > alpha:
                    alpha, choice = score, move
                if alpha >= beta:
                    break
            seen[node] = min(alpha, beta), choice
        return seen[node]

    value, move = negamax(state, -math.inf, math.inf)
    return (value if game.max_to_move(state) else -value), move
