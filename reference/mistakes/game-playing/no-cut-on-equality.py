"""Alpha-beta cuts only when α > β."""

import math
from typing import Any


def alpha_beta(
    game: Any,
    state: Any,
    depth: int,
    evaluate: Any,
    moves: Any,
    alpha: float = -math.inf,
    beta: float = math.inf,
) -> tuple[float, Any]:
    if game.is_over(state) or depth == 0:
        return (game.utility if game.is_over(state) else evaluate)(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-math.inf if maximising else math.inf), None
    for move in moves(state):
        value, _ = alpha_beta(game, game.play(state, move), depth - 1, evaluate, moves, alpha, beta)
        if value > best if maximising else value < best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha > beta:
            break
    return best, best_move
