"""Checkers (English draughts). A state is the 32 dark squares in reading order, and the player to move.

Black, "b", is MAX, starts, and moves down the board. White is "w", and a king is a capital. There is no rule
for draws, so search it only to a limited depth.
"""

from collections.abc import Iterator
from functools import lru_cache

Position = tuple[str, str]

WIN = 1000
OTHER = {"b": "w", "w": "b"}
CELLS = [(row, column) for row in range(8) for column in range(8) if (row + column) % 2]
SQUARES = {cell: square for square, cell in enumerate(CELLS)}
FORWARD = {"b": (1,), "w": (-1,), "B": (-1, 1), "W": (-1, 1)}
CROWNING_ROW = {"b": 7, "w": 0}


def piece_score(state: Position) -> float:
    """Black's pieces less White's, counting 20 for a king, and for a man 10 and the rows it has advanced."""
    return sum(
        {"B": 20, "W": -20, "b": 10 + row, "w": row - 17}[piece]
        for piece, (row, _) in zip(state[0], CELLS, strict=True)
        if piece != "."
    )


def ahead(square: int, piece: str) -> Iterator[tuple[int, int | None]]:
    """Each square that the piece can step to, with the square beyond it."""
    row, column = CELLS[square]
    for down in FORWARD[piece]:
        for across in (-1, 1):
            if (beside := SQUARES.get((row + down, column + across))) is not None:
                yield beside, SQUARES.get((row + 2 * down, column + 2 * across))


def put(board: str, square: int, piece: str) -> str:
    crowned = CELLS[square][0] == CROWNING_ROW.get(piece)
    return board[:square] + (piece.upper() if crowned else piece) + board[square + 1 :]


def captures(board: str, square: int, piece: str) -> Iterator[tuple[str, str]]:
    """Each whole run of jumps, with the board after it. The piece has been lifted, so it is crowned last."""
    for over, landing in ahead(square, piece):
        if landing is not None and board[landing] == "." and board[over].lower() == OTHER[piece.lower()]:
            after = put(board, over, ".")
            onward = [*captures(after, landing, piece)] or [(f"{landing + 1}", put(after, landing, piece))]
            yield from ((f"{square + 1}x{rest}", last) for rest, last in onward)


@lru_cache(maxsize=256)
def boards_after(board: str, player: str) -> dict[str, str]:
    lifted = [(put(board, at, "."), at, piece) for at, piece in enumerate(board) if piece.lower() == player]
    return {move: after for each in lifted for move, after in captures(*each)} or {
        f"{square + 1}-{beside + 1}": put(rest, beside, piece)
        for rest, square, piece in lifted
        for beside, _ in ahead(square, piece)
        if board[beside] == "."
    }


class Checkers:
    """A move names its squares from 1 to 32: "11-15", or "15x22x31". A player who can capture must."""

    start: Position = ("b" * 12 + "." * 8 + "w" * 12, "b")

    def max_to_move(self, state: Position) -> bool:
        return state[1] == "b"

    def moves(self, state: Position) -> list[str]:
        return list(boards_after(*state))

    def play(self, state: Position, move: str) -> Position:
        if move not in boards_after(*state):
            raise ValueError(f"{move!r} is not a move at {state!r}")
        return boards_after(*state)[move], OTHER[state[1]]

    def is_over(self, state: Position) -> bool:
        return not boards_after(*state)

    def utility(self, state: Position) -> float:
        """A player who cannot move has lost."""
        if not self.is_over(state):
            raise ValueError(f"{state!r} has no utility: the game is not over there")
        return -WIN if self.max_to_move(state) else WIN

    def draw(self, state: Position) -> str:
        pieces = dict(zip(CELLS, state[0], strict=True))
        return "\n".join(" ".join(pieces.get((row, column), "#") for column in range(8)) for row in range(8))
