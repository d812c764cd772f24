"""Your `winner` never sees a win along some of the lines.

Hint: There are eight lines. Which of them does your code look at?
"""

from typing import Any


def winner(board: Any) -> Any:
    for a, b, c in [*board, *zip(*board, strict=True), [board[n][n] for n in range(3)]]:
        if a is not None and a == b == c:
            return a
    return None
