"""Your search estimates a finished game when it lies at the depth limit.

Hint: If the game is over and the depth has run out too, which of your tests comes first?
"""

from typing import Any


def leaf_value(game: Any, state: Any, depth: int, evaluate: Any) -> Any:
    if depth == 0:
        return evaluate(state)
    return game.utility(state) if game.is_over(state) else None
