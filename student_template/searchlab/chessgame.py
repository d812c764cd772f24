"""Chess, through the optional `chess` package. White is MAX.

A state is the first four fields of a FEN. It has no history, so there is no draw by repetition or by the
fifty-move rule: search it only to a limited depth.
"""

from functools import lru_cache

import chess

WIN = 1000
WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9}


def material(state: str) -> float:
    """White's pieces less Black's, in pawns."""
    pieces = state.split()[0]
    return sum(worth * (pieces.count(piece) - pieces.count(piece.lower())) for piece, worth in WORTH.items())


@lru_cache(maxsize=256)
def _board(state: str) -> chess.Board:
    return chess.Board(state)


class Chess:
    """A move is written as in UCI: "e2e4", or "a7a8q"."""

    start: str = chess.Board().epd()

    def max_to_move(self, state: str) -> bool:
        return state.split()[1] == "w"

    def moves(self, state: str) -> list[str]:
        return [] if self.is_over(state) else sorted(move.uci() for move in _board(state).legal_moves)

    def play(self, state: str, move: str) -> str:
        board = _board(state).copy(stack=False)
        board.push_uci(move)
        return board.epd()

    def is_over(self, state: str) -> bool:
        return _board(state).is_insufficient_material() or not _board(state).legal_moves

    def utility(self, state: str) -> float:
        if not self.is_over(state):
            raise ValueError(f"{state!r} has no utility: the game is not over there")
        return (-WIN if self.max_to_move(state) else WIN) * _board(state).is_checkmate()

    def draw(self, state: str) -> str:
        return str(_board(state))
