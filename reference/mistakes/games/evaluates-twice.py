"""A move is searched to compare it and again to keep its value, so the work doubles at every level."""

import math

from searchlab.protocols import Game, M, S


def minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    sign = 1 if maximising else -1
    best, best_move = -sign * math.inf, None
    for move in game.moves(state):
        child = game.play(state, move)
        if sign * minimax(game, child)[0] > sign * best:
            best, best_move = minimax(game, child)[0], move
    return best, best_move


def alpha_beta(
    game: Game[S, M], state: S, alpha: float = -math.inf, beta: float = math.inf
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    sign = 1 if maximising else -1
    best, best_move = -sign * math.inf, None
    for move in game.moves(state):
        child = game.play(state, move)
        if sign * alpha_beta(game, child, alpha, beta)[0] > sign * best:
            best, best_move = alpha_beta(game, child, alpha, beta)[0], move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
