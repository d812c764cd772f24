"""Your table outlives a call, and hands back the move that it stored for a turned or flipped board.

Hint: Call your function on a board and then on its mirror image. They share a value; do they share a move?
"""

from typing import Any

TABLE: dict[str, Any] = {}


def memoised_minimax(game: Any, state: Any) -> Any:
    if game.is_over(state):
        return game.utility(state), None
    if (key := min(globals()["images"](state))) not in TABLE:
        outcomes = [(memoised_minimax(game, game.play(state, move))[0], move) for move in game.moves(state)]
        TABLE[key] = (max if game.max_to_move(state) else min)(outcomes)
    return TABLE[key]
