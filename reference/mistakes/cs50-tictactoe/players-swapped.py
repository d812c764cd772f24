"""Your `player` names the one who has just moved.

Hint: Who should it name on the empty board?
"""

from typing import Any


def player(board: Any) -> Any:
    return "O" if sum(row.count(None) for row in board) % 2 else "X"
