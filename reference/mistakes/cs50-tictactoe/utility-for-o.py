"""Your `utility` scores the game for O.

Hint: Which player wants the score to be high?
"""

from typing import Any

winner: Any


def utility(board: Any) -> Any:
    return {"X": -1, "O": 1, None: 0}[winner(board)]
