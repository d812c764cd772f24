"""None stands for "no value yet" and "no bound yet"; infinity never appears."""

from typing import Any


def better(maximising: bool, new: float, old: float | None) -> bool:
    return old is None or (new > old if maximising else new < old)


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    best_value: Any = None
    best_move = None
    for move in game.moves(state):
        value = minimax(game, game.play(state, move))[0]
        if better(game.max_to_move(state), value, best_value):
            best_value, best_move = value, move
    return best_value, best_move


def alpha_beta(
    game: Any, state: Any, mine: float | None = None, theirs: float | None = None
) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    maximising = game.max_to_move(state)
    best: Any = (None, None)
    for move in game.moves(state):
        value = alpha_beta(game, game.play(state, move), theirs, mine)[0]
        if better(maximising, value, best[0]):
            best = value, move
        if not better(not maximising, value, theirs):
            break
        if better(maximising, value, mine):
            mine = value
    return best[0], best[1]
