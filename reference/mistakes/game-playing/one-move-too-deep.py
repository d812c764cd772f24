"""Your search looks further ahead than `depth` allows.

Hint: With `depth` = 0, how many moves should be played? When does your `depth` go down?
"""

from typing import Any


def leaf_value(game: Any, state: Any, depth: int, evaluate: Any) -> Any:
    if game.is_over(state):
        return game.utility(state)
    return evaluate(state) if depth < 0 else None
