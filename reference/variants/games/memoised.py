"""Within one call, a position that recurs is not searched again with the same window."""

import functools
import math
import operator
from typing import Any


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    @functools.cache
    def solved(position: Any) -> tuple[float, Any]:
        if game.is_over(position):
            return game.utility(position), None
        options = ((solved(game.play(position, move))[0], move) for move in game.moves(position))
        return (max if game.max_to_move(position) else min)(options, key=operator.itemgetter(0))

    return solved(state)


def alpha_beta(game: Any, state: Any) -> tuple[float, Any]:
    table: dict[tuple[Any, float, float], tuple[float, Any]] = {}

    def lookup(*key: Any) -> tuple[float, Any]:
        if key not in table:
            table[key] = compute(*key)
        return table[key]

    def compute(position: Any, a: float, b: float) -> tuple[float, Any]:
        if game.is_over(position):
            return game.utility(position), None
        sign = 1 if game.max_to_move(position) else -1
        results = []
        for move in game.moves(position):
            value = lookup(game.play(position, move), a, b)[0]
            results.append((value, move))
            a, b = (max(a, value), b) if sign == 1 else (a, min(b, value))
            if a >= b:
                break
        return max(results, key=lambda result: sign * result[0])

    return lookup(state, -math.inf, math.inf)
