"""Your `utility` scores the game for O.

Hint: Which player wants the score to be high?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def utility(board: Any) -> Any:
    return {"X": -1, "O": 1, None: 0}[winner(board)]
