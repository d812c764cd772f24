"""9999 stands for infinity."""

from searchlab.protocols import Game, M, S


def minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-9999.0 if maximising else 9999.0), None
    for move in game.moves(state):
        value, _ = minimax(game, game.play(state, move))
        if value > best if maximising else value < best:
            best, best_move = value, move
    return best, best_move


def alpha_beta(
    game: Game[S, M], state: S, alpha: float = -9999.0, beta: float = 9999.0
) -> tuple[float, M | None]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best, best_move = (-9999.0 if maximising else 9999.0), None
    for move in game.moves(state):
        value, _ = alpha_beta(game, game.play(state, move), alpha, beta)
        if value > best if maximising else value < best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
