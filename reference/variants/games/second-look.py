"""Minimax finds the value, then searches again for a move that has it; alpha-beta keeps the best line."""

import functools
import math
from typing import Any


def worth(game: Any, state: Any) -> Any:
    if game.is_over(state):
        return game.utility(state)
    return functools.reduce(
        max if game.max_to_move(state) else min,
        [worth(game, game.play(state, move)) for move in game.moves(state)],
    )


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    value = worth(game, state)
    moves = [] if game.is_over(state) else game.moves(state)
    return value, next((move for move in moves if worth(game, game.play(state, move)) == value), None)


def best_line(game: Any, state: Any, alpha: float, beta: float) -> tuple[float, list[Any]]:
    if game.is_over(state):
        return game.utility(state), []
    line: list[Any] = []
    for move in game.moves(state):
        value, rest = best_line(game, game.play(state, move), alpha, beta)
        if not line or alpha < value < beta:
            line = [move, *rest]
        if game.max_to_move(state):
            if value >= beta:
                return value, [move, *rest]
            alpha = max(alpha, value)
        else:
            if value <= alpha:
                return value, [move, *rest]
            beta = min(beta, value)
    return (alpha if game.max_to_move(state) else beta), line


def alpha_beta(game: Any, state: Any) -> tuple[float, Any]:
    value, line = best_line(game, state, -math.inf, math.inf)
    return value, line[0] if line else None
