"""Your score counts a player's marks in a line even when the opponent is in it too.

Hint: What is a line worth that neither player can ever fill?
"""

from searchlab.tictactoe import LINES


def threats(board: str, player: str) -> int:
    marks = [[board[square] for square in line].count(player) for line in LINES]
    return 3 * marks.count(2) + marks.count(1)
