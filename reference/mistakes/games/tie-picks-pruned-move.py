"""Alpha-beta takes a later move whose value equals the best, though it may be only a bound."""

import math

from searchlab.protocols import Game, M, S


def alpha_beta(
    game: Game[S, M], state: S, alpha: float = -math.inf, beta: float = math.inf
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-math.inf if maximising else math.inf), None
    for move in game.moves(state):
        value, _ = alpha_beta(game, game.play(state, move), alpha, beta)
        if value >= best if maximising else value <= best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
