"""Your evaluation takes X's point of view, whichever player it is asked about.

Hint: How should the results for X and for O on one board be related?
"""

from searchlab.tictactoe import LINES


def open_lines(board: str, player: str) -> int:
    lines = [{board[square] for square in line} for line in LINES]
    return sum("O" not in line for line in lines) - sum("X" not in line for line in lines)
