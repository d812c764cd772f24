"""Your `result` accepts a row or column below 0.

Hint: What does Python do with `board[-1]`?
"""

from typing import Any

player: Any


def result(board: Any, action: Any) -> Any:
    if board[action[0]][action[1]] is not None:
        raise ValueError(action)
    after = [row.copy() for row in board]
    after[action[0]][action[1]] = player(board)
    return after
