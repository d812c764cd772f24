"""Fail-hard alpha-beta takes a later move that returns the bound, as every worse move does."""

import math

from searchlab.protocols import Game, M, S


def alpha_beta(
    game: Game[S, M], state: S, alpha: float = -math.inf, beta: float = math.inf
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (alpha if maximising else beta), None
    for move in game.moves(state):
        value, _ = alpha_beta(game, game.play(state, move), alpha, beta)
        if value >= best if maximising else value <= best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return (min(best, beta) if maximising else max(best, alpha)), best_move
