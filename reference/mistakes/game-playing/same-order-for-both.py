"""Your search tries the highest guess first for MIN as well as for MAX.

Hint: Whose point of view does `guess` take, and what does MIN hope for?
"""

from typing import Any


def by_promise(game: Any, state: Any, guess: Any) -> Any:
    return sorted(game.moves(state), key=lambda move: -guess(game.play(state, move)))
