"""sys.maxsize stands for infinity."""

import sys

from searchlab.protocols import Game, M, S

_INFINITY: float = sys.maxsize


def minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-_INFINITY if maximising else _INFINITY), None
    for move in game.moves(state):
        value, _ = minimax(game, game.play(state, move))
        if value > best if maximising else value < best:
            best, best_move = value, move
    return best, best_move


def alpha_beta(
    game: Game[S, M], state: S, alpha: float = -_INFINITY, beta: float = _INFINITY
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-_INFINITY if maximising else _INFINITY), None
    for move in game.moves(state):
        value, _ = alpha_beta(game, game.play(state, move), alpha, beta)
        if value > best if maximising else value < best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
