"""Alpha-beta returns the bound itself on a cut, never a value outside its window."""

import math
from typing import Any


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    moves = game.moves(state)
    values = [minimax(game, game.play(state, move))[0] for move in moves]
    value = max(values) if game.max_to_move(state) else min(values)
    return value, moves[values.index(value)]


def alpha_beta(game: Any, state: Any, alpha: float = -math.inf, beta: float = math.inf) -> tuple[float, Any]:
    if game.is_over(state):
        return min(max(game.utility(state), alpha), beta), None
    moves = game.moves(state)
    chosen = moves[0]
    if game.max_to_move(state):
        for move in moves:
            score = alpha_beta(game, game.play(state, move), alpha, beta)[0]
            if score >= beta:
                return beta, move
            if score > alpha:
                alpha, chosen = score, move
        return alpha, chosen
    for move in moves:
        score = alpha_beta(game, game.play(state, move), alpha, beta)[0]
        if score <= alpha:
            return alpha, move
        if score < beta:
            beta, chosen = score, move
    return beta, chosen
