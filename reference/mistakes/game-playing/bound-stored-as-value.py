"""Your table holds results of searches that were cut short, and hands them back as if they were exact.

Hint: After a cut, is the number that comes back the position's value, or only a bound on it?
"""

from typing import Any


def memoised_minimax(game: Any, state: Any) -> tuple[float, Any]:
    table: dict[Any, tuple[float, Any]] = {}

    def search(state: Any, alpha: float, beta: float) -> tuple[float, Any]:
        if game.is_over(state):
            return game.utility(state), None
        if state not in table:
            maximising = game.max_to_move(state)
            best = (-2.0 if maximising else 2.0), None
            for move in game.moves(state):
                value, _ = search(game.play(state, move), alpha, beta)
                if value > best[0] if maximising else value < best[0]:
                    best = value, move
                alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
                if alpha >= beta:
                    break
            table[state] = best
        return table[state]

    return search(state, -2, 2)
