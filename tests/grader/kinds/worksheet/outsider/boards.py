"""Tic-tac-toe from the words of the questions. Squares are numbered from 1."""

LINES = ("123", "456", "789", "147", "258", "369", "159", "357")
SYMMETRIES = (
    "123456789",
    "369258147",
    "987654321",
    "741852963",
    "321654987",
    "789456123",
    "147258369",
    "963852741",
)


def _seen(board, squares):
    return "".join(board[int(square) - 1] for square in squares)


def _after(board, player):
    return {at + 1: board[:at] + player + board[at + 1 :] for at in range(9) if board[at] == "."}


def _worth(board):
    lines = [_seen(board, line) for line in LINES]
    if "XXX" in lines or "OOO" in lines:
        return 100 if "XXX" in lines else -100
    return sum("O" not in line for line in lines) - sum("X" not in line for line in lines)


def best_moves(question):
    sign, other = (1, "O") if question["player"] == "X" else (-1, "X")
    worth = {}
    for move, board in _after(question["board"], question["player"]).items():
        ends = [] if abs(_worth(board)) == 100 else _after(board, other).values()
        worth[move] = min(sign * _worth(end) for end in ends or [board])
    return [move for move in worth if worth[move] == max(worth.values())]


def distinct_moves(question):
    boards = _after(question["board"], question["player"]).items()
    return sorted(
        {frozenset(_seen(board, each) for each in SYMMETRIES): move for move, board in boards}.values()
    )


SOLVERS = {
    "tictactoe-move": lambda q: str(best_moves(q)[-1]),
    "distinct-moves": lambda q: ", ".join(map(str, distinct_moves(q))),
}
