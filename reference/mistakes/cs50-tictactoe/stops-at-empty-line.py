"""Your `winner` misses a win when another line is still empty.

Hint: Three empty squares are equal too. What does your code do on finding them?
"""

from typing import Any


def winner(board: Any) -> Any:
    diagonals = [[board[n][n] for n in range(3)], [board[n][2 - n] for n in range(3)]]
    for a, b, c in [*board, *zip(*board, strict=True), *diagonals]:
        if a == b == c:
            return a
    return None
