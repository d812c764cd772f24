"""Your search begins at `game.start`, whatever state it is given.

Hint: Which state does your first call hand to the recursion?
"""

from typing import Any

from_any_state = globals()["memoised_minimax"]


def memoised_minimax(game: Any, state: Any) -> Any:
    return from_any_state(game, game.start)
