"""Alpha-beta searches each move of the root with fresh bounds."""

import math

from searchlab.protocols import Game, M, S


def alpha_beta(game: Game[S, M], state: S) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    outcomes = [(_between(game, game.play(state, move))[0], move) for move in game.moves(state)]
    return (max if game.max_to_move(state) else min)(outcomes, key=lambda outcome: outcome[0])


def _between(
    game: Game[S, M], state: S, alpha: float = -math.inf, beta: float = math.inf
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-math.inf if maximising else math.inf), None
    for move in game.moves(state):
        value, _ = _between(game, game.play(state, move), alpha, beta)
        if value > best if maximising else value < best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
