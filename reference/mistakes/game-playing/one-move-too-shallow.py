"""Your search stops one move short of `depth`.

Hint: With `depth` = 1, which states should be evaluated?
"""

from typing import Any


def leaf_value(game: Any, state: Any, depth: int, evaluate: Any) -> Any:
    if game.is_over(state):
        return game.utility(state)
    return evaluate(state) if depth <= 1 else None
