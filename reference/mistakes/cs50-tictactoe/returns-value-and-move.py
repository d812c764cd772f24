"""Your `minimax` returns a value together with the move.

Hint: The search needs both. Which does the caller of `minimax` need?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def minimax(board: Any) -> Any:
    if terminal(board):
        return None
    best = max if player(board) == "X" else min
    return best((value(result(board, action)), action) for action in actions(board))
