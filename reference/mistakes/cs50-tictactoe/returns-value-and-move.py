"""Your `minimax` returns a value together with the move.

Hint: The search needs both. Which does the caller of `minimax` need?
"""

from typing import Any

actions: Any
result: Any
value: Any
player: Any
terminal: Any


def minimax(board: Any) -> Any:
    if terminal(board):
        return None
    best = max if player(board) == "X" else min
    return best((value(result(board, action)), action) for action in actions(board))
