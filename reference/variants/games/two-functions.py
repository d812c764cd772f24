"""Fail-soft max_value and min_value call each other, and ask whose turn it is only at the root."""

from typing import Any


def max_value(game: Any, state: Any, alpha: float, beta: float, prune: bool) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    v, action = float("-inf"), None
    for a in game.moves(state):
        reply, _ = min_value(game, game.play(state, a), alpha, beta, prune)
        if action is None or reply > v:
            v, action = reply, a
            alpha = max(alpha, v)
        if prune and v >= beta:
            return v, action
    return v, action


def min_value(game: Any, state: Any, alpha: float, beta: float, prune: bool) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    v, action = float("inf"), None
    for a in game.moves(state):
        reply, _ = max_value(game, game.play(state, a), alpha, beta, prune)
        if action is None or reply < v:
            v, action = reply, a
            beta = min(beta, v)
        if prune and v <= alpha:
            return v, action
    return v, action


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    first = max_value if game.max_to_move(state) else min_value
    return first(game, state, float("-inf"), float("inf"), prune=False)


def alpha_beta(game: Any, state: Any) -> tuple[float, Any]:
    first = max_value if game.max_to_move(state) else min_value
    return first(game, state, float("-inf"), float("inf"), prune=True)
