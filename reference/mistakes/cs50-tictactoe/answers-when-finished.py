"""Your `minimax` returns something other than None when the game is over.

Hint: A game can end with squares still free. What does your code check first?
"""

from typing import Any

actions: Any
result: Any
value: Any
player: Any


def minimax(board: Any) -> Any:
    if not actions(board):
        return None
    best = max if player(board) == "X" else min
    return best(sorted(actions(board)), key=lambda action: value(result(board, action)))
