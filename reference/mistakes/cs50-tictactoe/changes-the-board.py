"""Your `result` writes on the board that it was given.

Hint: A board is a list of lists. Which of those lists does your new board share with the old one?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def result(board: Any, action: Any) -> Any:
    if action not in actions(board):
        raise ValueError(action)
    after = board.copy()
    after[action[0]][action[1]] = player(board)
    return after
