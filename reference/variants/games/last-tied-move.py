"""Minimax takes the last of equally good moves; alpha-beta keeps its two bounds in a dict."""

import math
import operator
from typing import Any


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    at_least_as_good = operator.ge if game.max_to_move(state) else operator.le
    best = -math.inf if game.max_to_move(state) else math.inf
    for move in game.moves(state):
        value, _ = minimax(game, game.play(state, move))
        if at_least_as_good(value, best):
            best, last = value, move
    return best, last


def within(game: Any, state: Any, inherited: dict[bool, float]) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    player, sure = bool(game.max_to_move(state)), dict(inherited)
    improves = operator.gt if player else operator.lt
    kept = game.moves(state)[0]
    for move in game.moves(state):
        value, _ = within(game, game.play(state, move), sure)
        if improves(value, sure[player]):
            sure[player], kept = value, move
        if sure[True] >= sure[False]:
            break
    return sure[player], kept


def alpha_beta(game: Any, state: Any) -> tuple[float, Any]:
    return within(game, state, {True: -math.inf, False: math.inf})
