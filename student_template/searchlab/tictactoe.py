"""Tic-tac-toe. A board is nine characters in reading order, such as "X...O....". X is MAX and starts."""

from dataclasses import dataclass

Board = str
Square = int

EMPTY: Board = "........."
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def winner(board: Board) -> str | None:
    """The player with three in a line."""
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != "."), None)


def square_score(board: Board) -> float:
    """A rough evaluation, between -1 and 1: each mark counts the lines through its square."""
    return sum({"X": 1, "O": -1, ".": 0}[board[square]] for line in LINES for square in line) / 16


@dataclass(unsafe_hash=True)  # so that a game can be an argument of a cached function
class TicTacToe:
    start: Board = EMPTY

    def __post_init__(self) -> None:
        lead = self.start.count("X") - self.start.count("O")
        if len(self.start) != 9 or set(self.start) - set("XO.") or lead not in (0, 1):
            raise ValueError(f"{self.start!r} is not a board: write nine of X, O and . with X moving first")
        mover = "O" if lead else "X"
        if any(all(self.start[square] == mover for square in line) for line in LINES):
            raise ValueError(f"{self.start!r} is not a board: play went on after {mover} had won")

    def max_to_move(self, state: Board) -> bool:
        return state.count(".") % 2 == 1

    def moves(self, state: Board) -> list[Square]:
        return [] if winner(state) else [square for square in range(9) if state[square] == "."]

    def play(self, state: Board, move: Square) -> Board:
        if move not in range(9) or state[move] != ".":
            raise ValueError(f"{move!r} is not a move at {state!r}")
        return state[:move] + ("X" if self.max_to_move(state) else "O") + state[move + 1 :]

    def is_over(self, state: Board) -> bool:
        return "." not in state or winner(state) is not None

    def utility(self, state: Board) -> float:
        if not self.is_over(state):
            raise ValueError(f"{state!r} has no utility: the game is not over there")
        return {"X": 1, "O": -1, None: 0}[winner(state)]

    def draw(self, state: Board) -> str:
        return "\n".join(" ".join(state[first : first + 3]) for first in (0, 3, 6))
