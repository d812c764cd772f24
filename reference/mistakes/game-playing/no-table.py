"""Your search never finds a position in its table, so it is plain minimax.

Hint: Do all the recursive calls share one table, and does each look in it before it searches?
"""

from typing import Any


def memoised_minimax(game: Any, state: Any) -> tuple[float, Any]:
    table = {}
    if game.is_over(state):
        return game.utility(state), None
    if state not in table:
        outcomes = [(memoised_minimax(game, game.play(state, move))[0], move) for move in game.moves(state)]
        table[state] = (max if game.max_to_move(state) else min)(outcomes)
    return table[state]
