"""Your `actions` returns its moves in something other than a set.

Hint: Which type does the handout ask for?
"""

from typing import Any


def actions(board: Any) -> Any:
    return [(i, j) for i in range(3) for j in range(3) if board[i][j] is None]
