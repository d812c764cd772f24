"""Alpha-beta keeps a table of results, without noting which of them were cut short."""

import math

from searchlab.protocols import Game, M, S


def alpha_beta(game: Game[S, M], state: S) -> tuple[float, M | None]:
    table: dict[S, tuple[float, M | None]] = {}

    def search(state: S, alpha: float, beta: float) -> tuple[float, M | None]:
        if game.is_over(state):
            return game.utility(state), None
        if state in table:
            return table[state]
        maximising = game.max_to_move(state)
        best, best_move = (-math.inf if maximising else math.inf), None
        for move in game.moves(state):
            value, _ = search(game.play(state, move), alpha, beta)
            if value > best if maximising else value < best:
                best, best_move = value, move
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            if alpha >= beta:
                break
        table[state] = best, best_move
        return table[state]

    return search(state, -math.inf, math.inf)
