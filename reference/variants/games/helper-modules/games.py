"""The window is an object from a module beside this one; minimax breaks ties at random."""

import random
from collections import defaultdict
from typing import Any

from window import Window


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    by_value = defaultdict(list)
    for move in game.moves(state):
        by_value[minimax(game, game.play(state, move))[0]].append(move)
    value = max(by_value) if game.max_to_move(state) else min(by_value)
    return value, random.choice(by_value[value])


def alpha_beta(game: Any, state: Any, window: Window | None = None) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    window, for_max = window or Window(), game.max_to_move(state)
    moves = game.moves(state)
    chosen = moves[0]
    for move in moves:
        narrower = window.narrowed(for_max, alpha_beta(game, game.play(state, move), window)[0])
        if narrower != window:
            window, chosen = narrower, move
        if window.is_shut():
            break
    return (window.alpha if for_max else window.beta), chosen
