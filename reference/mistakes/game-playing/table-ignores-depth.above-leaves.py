"""Your table gives a position the value that was found for it at another depth.

Hint: What, besides the state, does the result of a depth-limited search depend on?
"""

from typing import Any


def limited_minimax(game: Any, state: Any, depth: int, evaluate: Any) -> tuple[float, Any]:
    table: dict[Any, tuple[float, Any]] = {}

    def search(state: Any, depth: int) -> tuple[float, Any]:
        if game.is_over(state) or depth == 0:
            return (game.utility if game.is_over(state) else evaluate)(state), None
        if state not in table:
            outcomes = [(search(game.play(state, move), depth - 1)[0], move) for move in game.moves(state)]
            table[state] = (max if game.max_to_move(state) else min)(outcomes)
        return table[state]

    return search(state, depth)
