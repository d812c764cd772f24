"""Your `minimax` returns something other than None when the game is over.

Hint: A game can end with squares still free. What does your code check first?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def minimax(board: Any) -> Any:
    if not actions(board):
        return None
    best = max if player(board) == "X" else min
    return best(sorted(actions(board)), key=lambda action: value(result(board, action)))
