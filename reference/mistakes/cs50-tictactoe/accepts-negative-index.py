"""Your `result` accepts a row or column below 0.

Hint: What does Python do with `board[-1]`?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def result(board: Any, action: Any) -> Any:
    if board[action[0]][action[1]] is not None:
        raise ValueError(action)
    after = [row.copy() for row in board]
    after[action[0]][action[1]] = player(board)
    return after
