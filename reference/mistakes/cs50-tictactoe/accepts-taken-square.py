"""Your `result` raises no exception for a square that already has a mark.

Hint: What must be true of a square before anyone may play there?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def result(board: Any, action: Any) -> Any:
    if min(action) < 0:
        raise ValueError(action)
    after = [row.copy() for row in board]
    after[action[0]][action[1]] = player(board)
    return after
