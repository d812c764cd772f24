"""Your search takes the moves as they are given, whatever `guess` says.

Hint: Does `sorted` change a list, or return a new one? Which list does your loop go through?
"""

from typing import Any


def by_promise(game: Any, state: Any, guess: Any) -> Any:
    return game.moves(state)
