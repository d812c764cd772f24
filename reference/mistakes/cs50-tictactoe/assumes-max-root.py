"""Your `minimax` picks the move that is best for X, even when it is O's turn.

Hint: What does O want the score to be?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def minimax(board: Any) -> Any:
    if terminal(board):
        return None
    return max(sorted(actions(board)), key=lambda action: value(result(board, action)))
