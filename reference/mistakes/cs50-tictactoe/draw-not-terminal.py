"""Your `terminal` does not see that a drawn game is over.

Hint: In which two ways can a game end?
"""

# The other functions are the reference's.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

from typing import Any


def terminal(board: Any) -> Any:
    return winner(board) is not None
