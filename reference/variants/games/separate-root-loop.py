"""The recursion returns values alone, and a loop at the root picks the move."""

import math
from typing import Any


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    def value(s: Any) -> Any:
        if game.is_over(s):
            return game.utility(s)
        pick = max if game.max_to_move(s) else min
        return pick(value(game.play(s, m)) for m in game.moves(s))

    if game.is_over(state):
        return value(state), None
    scores = {move: value(game.play(state, move)) for move in game.moves(state)}
    move = (max if game.max_to_move(state) else min)(scores, key=scores.__getitem__)
    return scores[move], move


def alpha_beta(game: Any, state: Any) -> tuple[float, Any]:
    def value(s: Any, low: float, high: float) -> Any:
        if game.is_over(s):
            return game.utility(s)
        for m in game.moves(s):
            if game.max_to_move(s):
                low = max(low, value(game.play(s, m), low, high))
            else:
                high = min(high, value(game.play(s, m), low, high))
            if high <= low:
                break
        return low if game.max_to_move(s) else high

    if game.is_over(state):
        return game.utility(state), None
    first, *others = game.moves(state)
    best = value(game.play(state, first), -math.inf, math.inf), first
    for move in others:
        if game.max_to_move(state):
            if (score := value(game.play(state, move), best[0], math.inf)) > best[0]:
                best = score, move
        elif (score := value(game.play(state, move), -math.inf, best[0])) < best[0]:
            best = score, move
    return best
