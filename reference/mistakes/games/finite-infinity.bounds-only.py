"""α and β start at -9999 and 9999, though the best value starts at infinity."""

import math

from searchlab.protocols import Game, M, S


def alpha_beta(
    game: Game[S, M], state: S, alpha: float = -9999, beta: float = 9999
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-math.inf if maximising else math.inf), None
    for move in game.moves(state):
        value, _ = alpha_beta(game, game.play(state, move), alpha, beta)
        if value > best if maximising else value < best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
