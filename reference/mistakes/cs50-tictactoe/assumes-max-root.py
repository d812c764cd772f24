"""Your `minimax` picks the move that is best for X, even when it is O's turn.

Hint: What does O want the score to be?
"""

from typing import Any

actions: Any
result: Any
value: Any
terminal: Any


def minimax(board: Any) -> Any:
    if terminal(board):
        return None
    return max(sorted(actions(board)), key=lambda action: value(result(board, action)))
