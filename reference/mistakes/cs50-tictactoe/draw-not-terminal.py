"""Your `terminal` does not see that a drawn game is over.

Hint: In which two ways can a game end?
"""

from typing import Any

winner: Any


def terminal(board: Any) -> Any:
    return winner(board) is not None
