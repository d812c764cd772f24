"""The root always takes the greatest value, though below it the game is asked whose turn it is."""

import math

from searchlab.protocols import Game, M, S


def minimax(game: Game[S, M], state: S, root: bool = True) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = root or game.max_to_move(state)
    best, best_move = (-math.inf if maximising else math.inf), None
    for move in game.moves(state):
        value, _ = minimax(game, game.play(state, move), root=False)
        if value > best if maximising else value < best:
            best, best_move = value, move
    return best, best_move


def alpha_beta(
    game: Game[S, M], state: S, alpha: float = -math.inf, beta: float = math.inf, root: bool = True
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = root or game.max_to_move(state)
    best, best_move = (-math.inf if maximising else math.inf), None
    for move in game.moves(state):
        value, _ = alpha_beta(game, game.play(state, move), alpha, beta, root=False)
        if value > best if maximising else value < best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
